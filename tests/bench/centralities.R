# Rscript centralities.R PROGRAM RUNS: how often the centralities' 95% bootstrap intervals hold the
# population's values (r-cran-igraph). A run is a dataset of each design, with 200 resamples.
arguments <- commandArgs(TRUE)

# Twelve normal features. Their partial correlations form a ring with four chords, two negative.
set.seed(1)
partial <- matrix(0, 12, 12)
partial[cbind(1:12, c(2:12, 1))] <- runif(12, 0.15, 0.35)
partial[cbind(c(1, 1, 3, 5), c(4, 7, 9, 11))] <- c(0.2, 0.25, -0.2, -0.25)
partial <- partial + t(partial)
sigma <- cov2cor(solve(diag(12) - partial))
marginal <- sigma - diag(12)

centralities <- function(weights) {
  graph <- igraph::graph_from_adjacency_matrix(abs(weights), "upper", weighted = TRUE)
  lengths <- 1 / igraph::E(graph)$weight
  list(degree = rowSums(weights != 0), strength = rowSums(abs(weights)),
       expected_influence = rowSums(weights),
       closeness = igraph::closeness(graph, weights = lengths),
       betweenness = igraph::betweenness(graph, weights = lengths))
}

covered <- function(seed, n, settings, truth) {
  set.seed(seed)
  file <- tempfile(fileext = ".csv")
  x <- data.frame(matrix(rnorm(12 * n), n) %*% chol(sigma))
  if (grepl("--group", settings)) {
    x[seq_len(n / 2), ] <- rnorm(6 * n)
    x$arm <- rep(c("a", "b"), each = n / 2)
  }
  write.csv(x, file, row.names = FALSE)
  command <- c("nodes", file, settings, "--inference bootstrap --resamples 200 --seed", seed)
  nodes <- read.delim(text = system2(arguments[1], command, TRUE, FALSE))
  vapply(names(truth), function(name) {
    mean(nodes[[paste0(name, "_lower")]] <= truth[[name]] &
           truth[[name]] <= nodes[[paste0(name, "_upper")]], na.rm = TRUE)
  }, 0)
}

# In the contrast, the first group's features are independent.
designs <- list("--threshold none" = marginal, "--threshold by" = marginal,
                "--edge spearman --threshold none" = 6 / pi * asin(marginal / 2),
                "--group arm --threshold none" = atanh(marginal),
                "--penalty none --threshold none" = partial,
                "--penalty none --threshold by" = partial, "--penalty glasso" = partial)
cat(sprintf("%-32s %5s", "settings", "n"), names(centralities(partial)), "\n")
for (settings in names(designs)) {
  for (n in c(100, 1000)) {
    runs <- sapply(seq_len(arguments[2]), covered, n, settings, centralities(designs[[settings]]))
    cat(sprintf("%-32s %5d", settings, n), sprintf("%4.0f", 100 * rowMeans(runs, TRUE)), "\n")
  }
}
