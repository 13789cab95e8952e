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

# Weaker modules, whose features' names start with their module, and what WGCNA makes of them.
set.seed(1)
module <- rep(c(1:4, 0), c(70, 50, 35, 25, 120))
factors <- sqrt(0.8) * matrix(rnorm(4 * 60), 60) + sqrt(0.2) * rnorm(60)
loading <- (module > 0) * runif(300, 0.4, 0.9) * sample(c(-1, 1), 300, TRUE, c(1, 4))
x <- round(loading * t(factors[, pmax(module, 1)]) + sqrt(1 - loading^2) * rnorm(300 * 60), 1)
rownames(x) <- paste0("m", module, "_", seq_along(module))
save_data(data.frame(feature = rownames(x), x), "weak-blocks.csv")
library(WGCNA)
found <- blockwiseModules(t(x), numericLabels = TRUE)$colors
write.table(data.frame(feature = rownames(x), module = found), "expected/weak-blocks.wgcna",
            sep = "\t", quote = FALSE, row.names = FALSE)
