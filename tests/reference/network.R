# The order of the heatmap's features, from hclust. Each line of expected/heatmap.orders has the
# arguments, a tab, and the features from first to last.

read_probes <- function(example) {
  t(read.csv(file.path("../../samples", example, "expression.csv"), row.names = 1))
}

case <- function(arguments, edges) {
  tree <- hclust(as.dist(max(edges) - edges), "average")
  paste0(arguments, "\t", paste(colnames(edges)[tree$order], collapse = " "))
}

bladder <- read_probes("bladder")
leukaemia <- read_probes("leukaemia")
sheet <- read.csv("../../samples/leukaemia/samples.csv", row.names = 1, colClasses = "character")
subtype <- sheet[sub("^X", "", rownames(leukaemia)), "subtype"]
in_group <- function(level) cor(leukaemia[subtype == level, ])

writeLines(c(
  case("--example bladder --adjust none", cor(bladder)),
  case("--example bladder --adjust none --edge covariance", cov(bladder)),
  case("--example leukaemia --adjust none", (in_group("NEG") + in_group("BCR/ABL")) / 2),
  case("--example leukaemia --adjust none --group none", cor(leukaemia))
), "expected/heatmap.orders")
