// Package assist answers the questions that a prompt or a notebook asks about
// code that has not run: what may be typed here, what is this name, what type
// has this expression, and what does this error mean. Every answer comes from
// the type checker; nothing is evaluated.
package assist
