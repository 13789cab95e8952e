# Centralities from igraph, and correlations of ordinal items from psych and polycor.
source("common.R")

# 400 answers to 8 items, of 2 to 6 levels, and a ninth item that is unrelated to them.
set.seed(1)
latent <- matrix(rnorm(400 * 9), 400)
for (j in 2:8) latent[, j] <- c(0.6, 0.7, -0.5)[j %% 3 + 1] * latent[, j - 1] +
  0.3 * latent[, max(j - 3, 1)] + latent[, j]
items <- apply(rbind(c(5, 5, 4, 6, 2, 3, 5, 6, 4), scale(latent)), 2, function(x) {
  findInterval(x[-1], seq(-0.9, 1.2, length.out = x[1] + 1)[-c(1, x[1] + 1)]) + 1
})
colnames(items) <- paste0("q", 1:9)
save_data(data.frame(id = paste0("s", 1:400), items), "items.csv")

centralities <- function(weights, counted = TRUE) {
  diag(weights) <- 0
  graph <- igraph::graph_from_adjacency_matrix(abs(weights), "upper", weighted = TRUE)
  lengths <- 1 / igraph::E(graph)$weight
  parts <- igraph::components(graph)
  closeness <- suppressWarnings(igraph::closeness(graph, weights = lengths))
  closeness[parts$membership != which.max(parts$csize)] <- NA
  data.frame(feature = colnames(weights),
             positive_degree = if (counted) rowSums(weights > 0) else NA,
             negative_degree = if (counted) rowSums(weights < 0) else NA,
             expected_influence = rowSums(weights), closeness = closeness,
             betweenness = igraph::betweenness(graph, weights = lengths))
}

r <- cor(items)
save_case("centrality-kept", "nodes items.csv --threshold abs:0.25",
          centralities(r * (abs(r) >= 0.25)))
save_case("centrality-all", "nodes items.csv --threshold none", centralities(r, FALSE))
r <- cor(t(read.csv("../../samples/bladder/expression.csv", row.names = 1)))
save_case("centrality-bladder", "nodes ../../../samples/bladder/expression.csv --threshold abs:0.8",
          centralities(r * (abs(r) >= 0.8)))

save_matrix <- function(name, arguments, weights, tolerance) {
  save_case(name, paste("edges", arguments),
            each_pair(colnames(weights), function(j, k) c(estimate = weights[j, k])), tolerance, 1)
}

# psych's search for the maximum stops within about 1e-4.
polychoric <- psych::polychoric(items, correct = 0, smooth = FALSE, progress = FALSE)$rho
save_matrix("polychoric", "items.csv --edge polychoric", polychoric, 1e-4)
save_matrix("polychoric-partial", "items.csv --edge partial-polychoric",
            -cov2cor(solve(polychoric)), 2e-4)

gapped <- replace(items, sample(length(items), 300), NA)
save_data(data.frame(id = paste0("s", 1:400), gapped), "items-gaps.csv")
save_case("polychoric-pairwise", "edges items-gaps.csv --edge polychoric --missing pairwise",
          each_pair(colnames(items), function(j, k) {
            c(estimate = polycor::polychor(table(gapped[, j], gapped[, k])))
          }), 1e-4, 1)

# Every yes to `rare` is a yes to `common`, so a cell is empty; tetrachoric counts it as a half.
nested <- data.frame(rare = rep(1:2, c(50, 10)), common = rep(1:2, c(30, 30)))
save_data(data.frame(id = paste0("s", 1:60), nested), "items-nested.csv")
save_matrix("polychoric-empty-cell", "items-nested.csv --edge polychoric",
            psych::tetrachoric(nested - 1)$rho, 1e-4)

# The graphical lasso on qgraph's grid, at the least EBIC (Foygel and Drton 2010).
glasso_by_ebic <- function(r, gamma) {
  grid <- max(abs(r[upper.tri(r)])) * 0.01^seq(0, 1, length.out = 100)
  fits <- lapply(grid, function(lambda) {
    glasso::glasso(r, lambda, thr = 1e-12, penalize.diagonal = FALSE)$wi
  })
  ebic <- vapply(fits, function(k) {
    400 * (sum(r * k) - log(det(k))) + sum(k[upper.tri(k)] != 0) * (log(400) + 4 * gamma * log(9))
  }, 0)
  best <- fits[[which.min(ebic)]]
  structure(-cov2cor(best + t(best)), dimnames = dimnames(r))
}

save_matrix("polychoric-glasso", "items.csv --edge polychoric --penalty glasso",
            glasso_by_ebic(polychoric, 0.5), 2e-4)
ranks <- cor(items, method = "spearman")
stopifnot(any(glasso_by_ebic(ranks, 0) != glasso_by_ebic(ranks, 1)))
for (gamma in 0:1) {
  save_matrix(paste0("spearman-glasso-gamma-", gamma),
              paste("items.csv --edge spearman --penalty glasso --gamma", gamma),
              glasso_by_ebic(ranks, gamma), 1e-5)
}
