read _; read all; s=$ZERO; for a in $all; do s=$((s + a)); done; echo $s
