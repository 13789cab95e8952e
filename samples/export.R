# Writes the real datasets from R's packages. Run it in this folder: Rscript export.R
# On Debian it needs r-cran-mass, r-cran-survival, r-cran-psych, r-bioc-all and r-bioc-bladderbatch.
suppressMessages({
  library(ALL)
  library(bladderbatch)
})

write_table <- function(table, folder, name) {
  dir.create(folder, showWarnings = FALSE)
  write.csv(table, file.path(folder, name), row.names = FALSE, quote = FALSE)
}

write_most_variable <- function(values, folder) {
  keep <- sort(order(apply(values, 1, var), decreasing = TRUE)[1:200])
  write_table(data.frame(probe = rownames(values)[keep], round(values[keep, ], 4),
                         check.names = FALSE), folder, "expression.csv")
}

crabs <- MASS::crabs
write_table(with(crabs, data.frame(
  id = sprintf("%s%s%02d", sp, sex, index),
  species = ifelse(sp == "B", "blue", "orange"),
  sex = ifelse(sex == "M", "male", "female"),
  frontal_lobe = FL, rear_width = RW, length = CL, width = CW, depth = BD
)), "crabs", "crabs.csv")

data(ALL)
cases <- ALL[, grepl("^B", ALL$BT) & ALL$mol.biol %in% c("BCR/ABL", "NEG")]
write_most_variable(exprs(cases), "leukaemia")
write_table(data.frame(sample = sampleNames(cases), subtype = cases$mol.biol, age = cases$age,
                       sex = cases$sex), "leukaemia", "samples.csv")

data(bladderdata)
values <- exprs(bladderEset)
colnames(values) <- sub("[.]CEL$", "", colnames(values))
write_most_variable(values, "bladder")
write_table(data.frame(sample = colnames(values), batch = bladderEset$batch,
                       diagnosis = tolower(bladderEset$cancer)), "bladder", "samples.csv")

visits <- survival::pbcseq
write_table(with(visits, data.frame(
  sample = sprintf("%d-%d", id, day), person = id, day, age = round(age + day / 365.25, 1), sex,
  treatment = ifelse(trt == 1, "penicillamine", "placebo"), bilirubin = bili, albumin,
  alkaline_phosphatase = alk.phos, ast, platelets = platelet, prothrombin_time = protime
)), "pbcseq", "visits.csv")

answers <- psych::bfi
answers$gender <- c("male", "female")[answers$gender]
write_table(data.frame(id = rownames(answers), answers), "bfi", "answers.csv")
