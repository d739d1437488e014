package main

import (
	"bytes"
	"fmt"
	"os"
	"text/tabwriter" // not among the packages that are compiled ahead
)

var kept [][]byte

func depth(n int) int {
	if n == 0 {
		return 0
	}
	return depth(n-1) + 1
}

func main() {
	var action string
	fmt.Scan(&action)
	switch action {
	case "deep":
		depth(500000)
	case "hog":
		for i := 0; i < 600; i++ {
			kept = append(kept, bytes.Repeat([]byte{1}, 1<<20))
		}
	case "refused":
		kept = append(kept, make([]byte, 1<<45))
	case "garbage":
		for i := 0; i < 2000; i++ {
			kept = [][]byte{bytes.Repeat([]byte{1}, 1<<18)}
		}
	}
	if os.Getenv("ONLINE_JUDGE") != "" {
		out := tabwriter.NewWriter(os.Stdout, 0, 0, 0, ' ', 0)
		fmt.Fprintln(out, "ok")
		out.Flush()
	}
}
