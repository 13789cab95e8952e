# The benchmark's jobs in R: Rscript r_peer.R JOB FILE [LAMBDA], or Rscript r_peer.R simulation
#
# Prints the 100 largest edges or the simulation's summary, and on standard error the seconds from
# reading to the finished table.

read_samples <- function(file) {
  table <- if (has_fread) data.table::fread(file, header = TRUE, data.table = FALSE) else
    read.csv(file)
  values <- t(as.matrix(table[-1]))
  colnames(values) <- table[[1]]
  values
}

shrinkage <- function(x, lambda) {
  if (is.na(lambda)) return(corpcor::pcor.shrink(x, verbose = FALSE))
  corpcor::pcor.shrink(x, lambda, verbose = FALSE)
}

glasso <- function(x, lambda) {
  -cov2cor(glassoFast::glassoFast(cor(x), lambda * (1 - diag(ncol(x))))$wi)
}

ebic <- function(x, lambda) {
  suppressWarnings(qgraph::EBICglasso(cor(x), nrow(x), verbose = FALSE))
}

# Ten log-spaced lambdas from the largest correlation down to LAMBDA, or to a tenth of it. The
# edges are those at the last, weighted as corrlens weights them.
nodewise_path <- function(x, lambda) {
  r <- cor(x)
  largest <- max(abs(r[upper.tri(r)]))
  least <- if (is.na(lambda)) largest / 10 else lambda
  grid <- exp(seq(log(largest), log(least), length.out = 10))
  beta <- as.matrix(huge::huge.mb(r, grid, verbose = FALSE)$beta[[10]])
  sigma <- sqrt(1 - colSums(beta * r))
  each <- beta * outer(sigma, 1 / sigma)
  (each + t(each)) / 2
}

largest_edges <- function(weights, names) {
  upper <- which(upper.tri(weights))
  size <- abs(weights[upper])
  last <- min(100, length(size))
  reaching <- which(size >= -sort(-size, partial = last)[last])
  top <- upper[reaching[order(-size[reaching])][seq_len(last)]]
  pairs <- arrayInd(top, dim(weights))
  data.frame(from = names[pairs[, 1]], to = names[pairs[, 2]], estimate = weights[top])
}

jobs <- list(shrinkage = list(package = "corpcor", run = shrinkage),
             glasso = list(package = "glassoFast", run = glasso),
             ebic = list(package = "qgraph", run = ebic),
             "nodewise-path" = list(package = "huge", run = nodewise_path))

arguments <- commandArgs(TRUE)
# Packages and scripts are loaded before the clock starts.
if (arguments[1] == "simulation") {
  here <- dirname(sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE)))
  source(file.path(here, "..", "reference", "case_study.R"))
  start <- Sys.time()
  result <- summarise_attempts(simulate_case_study(c(300, 900), 200, 29000))
} else {
  job <- jobs[[match.arg(arguments[1], names(jobs))]]
  has_fread <- requireNamespace("data.table", quietly = TRUE)
  invisible(loadNamespace(job$package))
  start <- Sys.time()
  x <- read_samples(arguments[2])
  result <- largest_edges(job$run(x, as.numeric(arguments[3])), colnames(x))
}
write.table(result, sep = "\t", quote = FALSE, row.names = FALSE)
message(as.numeric(Sys.time() - start, units = "secs"))
