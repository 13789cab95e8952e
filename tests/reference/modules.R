# Planted modules. Their memberships and eigengenes come from prcomp.
source("common.R")

set.seed(16)
n <- 150
module <- rep(c(1, 2, 3, 0), c(8, 6, 4, 5))
age <- rnorm(n)
factors <- matrix(rnorm(3 * n), n)
loading <- ifelse(module == 0, 0, rep(c(0.8, 0.85, -0.75), length.out = length(module)))
x <- sapply(seq_along(module), function(j) {
  j * (loading[j] * factors[, max(module[j], 1)] + 0.6 * rnorm(n) + 0.2 * age)
})
colnames(x) <- paste0("x", seq_along(module))
table <- round(data.frame(age, weight = factors[, 2] + rnorm(n), x), 3)
save_data(table, "blocks.csv")
x <- as.matrix(table[colnames(x)])

residuals <- resid(lm(x ~ table$age))
eigengenes <- sapply(1:3, function(k) {
  scores <- prcomp(residuals[, module == k], scale. = TRUE)$x[, 1]
  scores * sign(sum(cor(residuals[, module == k], scores)))
})
membership <- sapply(seq_along(module), function(j) {
  if (module[j] == 0) NA_real_ else cor(residuals[, j], eigengenes[, module[j]])
})
source <- "blocks.csv --covariates age,weight --adjust age --folds none --inference classical"
save_case("modules", paste("modules", source),
          data.frame(feature = colnames(x), module, membership))
save_case("modules-collapsed", paste("edges", source, "--collapse modules"),
          each_pair(paste0("M", 1:3), function(j, k) c(estimate = cor(eigengenes)[j, k])))
# The first sample is left out of the modules too.
kept <- sapply(1:3, function(k) {
  block <- x[-1, module == k]
  scores <- prcomp(resid(lm(block ~ table$age[-1])), scale. = TRUE)$x[, 1]
  scores * sign(sum(cor(block, scores)))
})
save_case("modules-excluded", paste("edges", source, "--collapse modules --exclude row1"),
          each_pair(paste0("M", 1:3), function(j, k) c(estimate = cor(kept)[j, k])))
save_case("modules-trait", paste("edges", source, "--collapse modules --from weight"),
          data.frame(from = "weight", to = paste0("M", 1:3),
                     estimate = drop(cor(eigengenes, resid(lm(weight ~ age, table))))))
