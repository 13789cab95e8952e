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
