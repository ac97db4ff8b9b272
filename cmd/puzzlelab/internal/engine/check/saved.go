package check

// Replaying a session with the source that its packages had at the time.

import (
	"maps"
	"slices"

	"puzzlelab/cmd/puzzlelab/internal/engine/load"
)

// SavePackages returns the source of the user's packages that the scope has taken
// in, or has taken in again with changes, since the last call.
func (s *Scope) SavePackages() (all []*load.Saved) {
	for _, path := range slices.Sorted(maps.Keys(s.unsaved)) {
		if saved := s.unsaved[path].Save(); saved != nil {
			all = append(all, saved)
		}
	}
	clear(s.unsaved)
	return all
}

// UseSaved says where the next cell gets its packages. In a replay that is the
// source that [Scope.SavePackages] has given up to that cell, of which newer is the
// part that UseSaved has not had before. Otherwise it is the files.
func (s *Scope) UseSaved(replay bool, newer []*load.Saved) {
	if !replay {
		s.saved, s.savedChanged = nil, false
		return
	}
	if s.saved == nil {
		s.saved = map[string]*load.Saved{}
	}
	for _, saved := range newer {
		s.saved[saved.Path] = saved
		s.savedChanged = s.savedChanged || s.packages[saved.Path] != nil
	}
}

// MayNeedReload reports whether a package's source may differ from what was checked.
func (s *Scope) MayNeedReload() bool {
	if s.saved != nil {
		return s.savedChanged
	}
	for _, unit := range s.packages {
		if unit.Source.MayHaveChanged() {
			return true
		}
	}
	return s.reloadErrors != nil
}
