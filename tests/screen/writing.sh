#!/bin/sh
# Taking things out of the explorer.
# shellcheck source=tests/screen/tmux.sh
. "${top_srcdir:?}/tests/screen/tmux.sh"
cp "$top_srcdir/tests/reference/data/awkward.csv" "it's \$x.csv"
write() { press w && enter "$1"; }

start 80 24 "corrlens it*.csv --edge spearman"
shows "1 Edges]"
press w
for choice in "edges.csv +the 15 listed" network.graphml forest.pdf "forest.gp .*gnuplot" \
    report.html analysis.corrlens; do
    check "w offers $choice" shows "$choice"
done
press Up Up Enter
check "an arrow chooses" shows "Wrote report.html"
check "a report" has "Spearman correlation" report.html
press w
shows "report.html"
enter forest.gp
shows "Wrote forest.gp"
check "a figure has the rows that the list of choices hid" test "$(grep -o – forest.gp | wc -l)" -ge 12
write "it's \$x.csv"
check "an input is refused" shows "is an input"
write network.graphml
check "a graph" shows "Wrote network.graphml: a graph of the kept edges"
enter ":view nodes"
shows "degree"
write nodes.tsv
check "a view writes its own table" shows "Wrote nodes.tsv"
check "of nodes" has "degree" nodes.tsv
enter ":view influence"
shows "s12"
write influence.html
shows "Wrote influence.html"
check "the figure on screen is in the report" has 'id="figure-influence"' influence.html

start 250 30 "corrlens it*.csv --where \"arm=a b,c'd\" --exclude s3 --pin edge=kendall"
shows "1 Edges]"
enter ":pair @SUM(A1),\$(touch ran) \`touch ran\`"
shows "2 Pair\]"
write a.corrlens
check "saves the analysis" shows "Wrote a.corrlens"
copy_command
sed 's/^corrlens \(.*\)/corrlens save \1 -o b.corrlens/' copied >line.sh
check "its command line runs in a shell" sh line.sh
check "and is the same analysis" cmp a.corrlens b.corrlens
check "no name was run" test ! -e ran
rm b.corrlens

echo "s13,a b,1,2,3,4,5,6" >>"it's \$x.csv"
start 120 30 corrlens
shows "Open"
enter "/a.corrlens"
check "the chooser opens it in its view" shows "2 Pair\]"
check "with its pair" shows "@SUM\(A1\).*touch ran"
check "and its pin" shows "Since the pin"
check "and says that the data have changed" shows "has changed: it.*x.csv"
press w Up Enter
check "w offers its own name, and asks" shows "a.corrlens exists"
press y
check "before it saves it again" shows "Wrote a.corrlens"
echo "s14,a b,6,5,4,3,2,1" >>"it's \$x.csv"
write late.corrlens
check "a file that changes while it is open is noticed" shows "changed since it was read"
check "also on reopening" ends 0 "an input has changed" edges late.corrlens

start 80 24 "cat it*.csv | corrlens -"
shows "1 Edges]"
write piped.corrlens
check "piped data cannot be saved" shows "cannot refer to standard input"
finish
