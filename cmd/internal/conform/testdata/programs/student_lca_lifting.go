// Lowest common ancestors on a deep tree kept in linked edge arrays.
package main

import (
	"bufio"
	"os"
	"strconv"
)

const maxn, LOG = 200010, 12

var (
	head, depth, size [maxn]int32
	edges             [2 * maxn]struct{ to, next int32 }
	up                [LOG][maxn]int32
	cnt               int32
)

func newEdge() int32  { cnt++; return cnt }
func link(u, v int32) { e := newEdge(); edges[e].to, edges[e].next, head[u] = v, head[u], e }
func dfs(u, p int32) int32 {
	up[0][u], depth[u], size[u] = p, depth[p]+1, 1
	for k := 1; k < LOG; k++ {
		up[k][u] = up[k-1][up[k-1][u]]
	}
	for e := head[u]; e != 0; e = edges[e].next {
		if v := edges[e].to; v != p {
			size[u] += dfs(v, u)
		}
	}
	return size[u]
}
func lca(u, v int32) int32 {
	if depth[u] < depth[v] {
		return lca(v, u)
	}
	for k := range up {
		if (depth[u]-depth[v])>>k&1 != 0 {
			u = up[k][u]
		}
	}
	if u == v {
		goto found
	}
	for k := LOG - 1; k >= 0; k-- {
		if up[k][u] != up[k][v] {
			u, v = up[k][u], up[k][v]
		}
	}
	u = up[0][u]
found:
	return u
}
func main() {
	w := bufio.NewWriter(os.Stdout)
	defer w.Flush()
	const n = 3000
	for v := int32(2); v <= n; v++ {
		p := max(1, v-1-v*v%5)
		link(p, v)
		link(v, p)
	}
	dfs(1, 0)
	var buf []byte
	for i := int32(1); i <= 8; i++ {
		u, v := i*997%n+1, i*i*613%n+1
		a := lca(u, v)
		buf = buf[:0]
		for _, x := range [...]int32{u, v, a, size[a], depth[u] + depth[v] - 2*depth[a]} {
			buf = append(strconv.AppendInt(buf, int64(x), 10), ' ')
		}
		buf[len(buf)-1] = '\n'
		w.Write(buf)
	}
}
