# Rscript data.R FEATURES TABLE SHEET [SHARE]: writes the ALL array's most variable probes
# (r-bioc-all), with that share of the cells missing at random.
suppressMessages(library(ALL))
data(ALL)
arguments <- commandArgs(TRUE)
values <- exprs(ALL)
by_variance <- order(apply(values, 1, var), decreasing = TRUE)
rows <- values[sort(head(by_variance, as.integer(arguments[1]))), ]
set.seed(1)
if (length(arguments) > 3) rows[sample(length(rows), as.numeric(arguments[4]) * length(rows))] <- NA
write.csv(data.frame(feature = rownames(rows), rows, check.names = FALSE), arguments[2],
          row.names = FALSE)
write.csv(data.frame(id = colnames(values), group = substr(ALL$BT, 1, 1), age = ALL$age),
          arguments[3], row.names = FALSE)
