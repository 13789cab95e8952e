# Writes the files of statistics packages for tests/cli/workbooks.sh. Run it in this folder.
library(haven)

scale <- c(never = 1, sometimes = 2, often = 3)
answers <- list(c(1, 2, 3, 3, 2, 1), c(2, 2, 3, 1, 1, 3), c(3, 1, 2, 2, 3, 1))
items <- lapply(answers, labelled, scale, label = "How often?")
study <- data.frame(
  id = sprintf("%03d", 1:6),
  seen = as.Date("2021-03-01") + 0:5,
  started = as.POSIXct("2021-03-01 09:30:00", tz = "UTC") + 0:5,
  region = labelled(c(2, 1, 3, 1, 2, 2), c(west = 1, east = 2, north = 3)),
  sleep = c(7.5, 6.25, NA, 8, 5.5, 9),
  calm = items[[1]], tense = items[[2]], tired = items[[3]]
)

spss <- study
spss$sleep <- labelled_spss(replace(study$sleep, 3, -99), c(refused = -99), na_values = -99)
write_sav(spss, "study.sav")
write_sav(spss, "study.zsav", compress = "zsav")
write_xpt(zap_labels(study), "study.xpt", version = 5)
study$sleep[3] <- tagged_na("a")
write_dta(study, "study.dta", version = 12)
