#!/usr/bin/env bash
# LaTeX itself sets each command's table in an article, and finds no line too wide.
set -euo pipefail
jumpbench=$(realpath "${1:-build}")/jumpbench
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

jump='--height 3 --time 0.4'
echo 'launch { v = 500 }; v -= 20; y += v*dt' >own.rule
commands=(verify list "solve $jump" order 'order --each-step' 'time --repeats 1' "tune $jump" "choose $jump --hz 30,60" plot
    'trace --hz 5' 'sweep --hz 60' "sweep $jump --hz 30,144 --drag 1 --tick 50 --integrator godot-character,gsl-rk4"
    'sweep --summary' 'sweep --across hz' "check $jump --min-apex 2" 'diagnose --rule own.rule')
for number in "${!commands[@]}"; do
    read -ra words <<<"${commands[number]}"
    "$jumpbench" "${words[@]}" --output "$number.tex" >/dev/null 2>&1 || test $? = 1
done
"$jumpbench" report --integrator rk4 --hz 30,60 --label 'rk4=My_own & <long> 100% #1 {name} \of ~a^loop$' 2>/dev/null

{
    printf '%s\n' '\documentclass{article}' '\begin{document}'
    printf '\\input{%s}\\clearpage\n' "${!commands[@]}" out/errors
    printf '%s\n' '\end{document}'
} >paper.tex
latex -interaction=nonstopmode -halt-on-error paper.tex >log.txt || { tail -20 log.txt; exit 1; }
if grep -B2 -A2 'Overfull .hbox' log.txt; then exit 1; fi
# Wrapping must not push the claims of verify off the page.
printf '%s\n' '\documentclass{article}' '\begin{document}' '\input{0}' '\end{document}' >claims.tex
latex -interaction=nonstopmode -halt-on-error claims.tex >log.txt
if grep Overfull log.txt; then exit 1; fi
echo "$((${#commands[@]} + 1)) LaTeX tables fit an article"
