# Time jobs in R as worker.py does in Python: Rscript worker.R ENGINE JOBS.json
arguments <- commandArgs(TRUE)
packages <- c("MASS", "splines", "broom", "car", "lmtest", "sandwich", "tibble", "ggplot2")
if (arguments[1] == "fixest") packages <- "fixest"
for (package in packages) suppressPackageStartupMessages(library(package, character.only = TRUE))
if (arguments[1] == "fixest") setFixest_nthreads(0)
options(warn = -1)

read <- function(folder, rows) {
  names <- unlist(jsonlite::read_json(file.path(folder, "names.json")))
  as.data.frame(sapply(names, simplify = FALSE, function(name) {
    x <- readBin(file.path(folder, name), "double", rows)
    switch(substr(name, 1, 1), f = factor(paste0("level", x)), t = paste0("level", x), x)
  }))
}

seconds <- function(run) {
  times <- c()
  while (length(times) < 4 || (length(times) < 500 && sum(times[-1]) < 0.3)) {
    start <- unclass(Sys.time())
    run()
    times <- c(times, unclass(Sys.time()) - start)
    if (length(times) <= 2 && min(times) > c(10, 0.7)[length(times)]) return(min(times))
  }
  median(times[-1])
}

folder <- ""
for (job in jsonlite::read_json(arguments[2])) {
  if (job$folder != folder) frame <- read(folder <- job$folder, job$rows)
  scope <- list2env(list(d = frame, n = job$rows), globalenv())
  eval(parse(text = job$setup), scope)
  run <- eval(parse(text = paste("function() {", job$code, "}")), scope)
  cat("seconds", suppressMessages(seconds(run)), "\n")
}
