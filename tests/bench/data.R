# Writes the benchmark's inputs from the ALL array (r-bioc-all) into the current folder.
suppressMessages(library(ALL))
data(ALL)
values <- exprs(ALL)
write_assay <- function(rows, name) {
  write.csv(data.frame(probe = rownames(rows), rows, check.names = FALSE), name, row.names = FALSE)
}

write_assay(values, "all.csv")
by_variance <- order(apply(values, 1, var), decreasing = TRUE)
for (p in c(100, 500, 1000, 2000, 5000)) {
  write_assay(values[sort(by_variance[1:p]), ], sprintf("all-%d.csv", p))
}

# The array is filled up to 20,000 features with noisy copies of its own.
set.seed(1)
copies <- values[1:7375, ] + rnorm(7375 * ncol(values), sd = 0.3)
rownames(copies) <- paste0("copy_", rownames(copies))
write_assay(rbind(values, copies), "all-20000.csv")

write.csv(round(matrix(rnorm(10000 * 50), ncol = 50) + rnorm(10000), 5), "tall.csv",
          row.names = FALSE)

write.csv(data.frame(id = colnames(values), cell = substr(ALL$BT, 1, 1), age = ALL$age),
          "samples.csv", row.names = FALSE)
