# Checks that corrlens reads the example files of readxl and haven as those packages do.

agrees <- function(expected, path, ...) {
  folder <- tempfile()
  arguments <- c("export", path, ..., "--samples-in rows --missing pairwise -o", folder)
  stopifnot(system2("corrlens", arguments, stderr = FALSE) == 0)
  assay <- t(read.delim(file.path(folder, "assay.tsv"), row.names = 1))
  others <- read.delim(file.path(folder, "metadata.tsv"), check.names = FALSE)
  found <- cbind(as.data.frame(assay), others)
  for (name in names(expected)) {
    column <- haven::as_factor(expected[name])[[1]]
    if (is.numeric(column)) {
      stopifnot(identical(as.numeric(column), as.numeric(found[[name]])))
    } else {
      stopifnot(identical(as.character(column), as.character(found[[name]])))
    }
  }
}

# A sheet with fewer than two measurements cannot be exported, so its description is compared.
described <- function(values, path, ...) {
  text <- system2("corrlens", c("describe", path, ..., "--samples-in rows"), stdout = TRUE)
  for (value in values) {
    if (!any(grepl(value, text, fixed = TRUE))) stop(path, " lacks ", value)
  }
}

for (ending in c(".xlsx", ".xls")) {
  example <- function(name) readxl::readxl_example(paste0(name, ending))
  path <- example("datasets")
  for (sheet in c("iris", "mtcars", "quakes")) {
    agrees(readxl::read_excel(path, sheet), path, "--sheet", sheet)
  }
  chicks <- readxl::read_excel(path, "chickwts")
  feeds <- table(chicks$feed)
  described(c(paste(range(chicks$weight), collapse = " to "), paste0(names(feeds), " (", feeds)),
            path, "--sheet chickwts --long none")
  for (sheet in c("arts", "other")) {
    deaths <- readxl::read_excel(example("deaths"), sheet, range = "A5:F15")
    described(c(deaths$Name[1:8], paste(range(deaths$Age), collapse = " to "),
                format(sort(deaths$`Date of birth`)[1:6]),
                paste0("TRUE (", sum(deaths$`Has kids`))),
              example("deaths"), "--sheet", sheet, "--skip 16-")
  }
  described(unlist(readxl::read_excel(example("geometry"))), example("geometry"))
  clippy <- readxl::read_excel(example("clippy"), 2, skip = 2, col_names = letters[1:4])
  described(c(clippy$a, clippy$b, format(clippy$c), clippy$d), example("clippy"),
            "--sheet 2 --skip 2")
  dates <- readxl::read_excel(example("type-me"), "date_coercion", col_types = "list")[[1]]
  described(vapply(Filter(function(cell) inherits(cell, "POSIXct"), dates), format, ""),
            example("type-me"), "--sheet date_coercion")
}

example <- function(name) system.file("examples", name, package = "haven")
agrees(haven::read_sav(example("iris.sav")), example("iris.sav"))
agrees(haven::read_dta(example("iris.dta")), example("iris.dta"))
agrees(haven::read_sas(example("iris.sas7bdat")), example("iris.sas7bdat"))
