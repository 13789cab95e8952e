# Shared by the scripts here, which write the tests' data and expected values. Run each in this
# folder, as in: Rscript edges.R

save_data <- function(table, name) {
  dir.create("data", showWarnings = FALSE)
  write.csv(table, file.path("data", name), row.names = FALSE, quote = FALSE)
}

# `corrlens ARGUMENTS`, run in data/, must give `table`: each number x within
# tolerance * (|x| + least), and each p-value within tolerance * p.
save_case <- function(name, arguments, table, tolerance = 1e-8, least = 0.01) {
  dir.create("expected", showWarnings = FALSE)
  file <- file(file.path("expected", paste0(name, ".tsv")), "w")
  writeLines(c(paste("#", arguments), paste("# tolerance", tolerance, "of size", least)), file)
  numeric <- vapply(table, is.double, TRUE)
  table[numeric] <- lapply(table[numeric], signif, 12)
  write.table(table, file, sep = "\t", quote = FALSE, row.names = FALSE)
  close(file)
}

# A row for each pair of `names`, from edge(j, k), which gives a named vector.
each_pair <- function(names, edge) {
  pairs <- combn(length(names), 2)
  rows <- lapply(seq_len(ncol(pairs)), function(i) edge(pairs[1, i], pairs[2, i]))
  data.frame(from = names[pairs[1, ]], to = names[pairs[2, ]], do.call(rbind, rows))
}

with_threshold <- function(table, method = "BY", level = 0.05) {
  table$p_adjusted <- p.adjust(table$p, method)
  table$kept <- as.integer(table$p_adjusted <= level)
  table
}

# The matrix that turns a feature into its residuals, by refitting without each fold in turn.
residual_maker <- function(design, folds) {
  design <- design[, qr(design)$pivot[seq_len(qr(design)$rank)], drop = FALSE]
  maker <- diag(nrow(design))
  if (is.null(folds)) return(maker - design %*% qr.solve(design, maker))
  for (fold in unique(folds)) {
    out <- folds == fold
    maker[out, !out] <- -design[out, , drop = FALSE] %*%
      qr.solve(design[!out, , drop = FALSE], diag(sum(!out)))
  }
  maker
}

# One group: residuals, weighted ones, and the effective size. `folds` is "loo", "none" or K.
fit_group <- function(table, features, formula, folds) {
  design <- model.matrix(formula, droplevels(table))
  m <- nrow(design)
  labels <- switch(as.character(folds), loo = seq_len(m), none = NULL,
                   sample(rep(seq_len(folds), length.out = m)))
  maker <- residual_maker(design, labels)
  gram <- tcrossprod(maker)
  residuals <- maker %*% as.matrix(table[features])
  list(m = m, terms = qr(design)$rank, plain = residuals, weighted = residuals / sqrt(diag(gram)),
       nu = m^2 / sum(cov2cor(gram)^2))
}

summarise <- function(estimate, se, df, level = 0.95) {
  half <- qt((1 + level) / 2, df) * se
  c(estimate = estimate, se = se, lower = estimate - half, upper = estimate + half,
    statistic = estimate / se, p = 2 * pt(-abs(estimate / se), df))
}
