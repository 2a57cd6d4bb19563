# Objects that the files in data/r-files do not cover, each in every spelling of the format.
set.seed(1)
alphabet <- c("a", "\t", "\u00e9", "\u65e5", " ", "\\", "\001")
word <- function(n) paste(sample(alphabet, n, TRUE), collapse = "")
ascii <- function(n) strrep("x", n)
latin1 <- iconv("caf\u00e9", "UTF-8", "latin1")
sum_coded <- factor(c("a", "b", "c"))
contrasts(sum_coded) <- "contr.sum"
columns <- function(...) structure(list(...), class = "data.frame", row.names = c(NA, -2L))
objects <- list(
  words = c(NA, vapply(sample(0:12, 600, TRUE), word, ""), NA),
  lengths_like_flags = ascii(sample(c(0, 9, 265, 2304, 2313), 400, TRUE)),
  past_the_buffer = c(rep("a", 100), ascii(3e5), rep("b", 100)),
  mixed_encodings = sample(c("\u00fcber", latin1, "plain", NA), 700, TRUE),
  deferred = as.character(c(NA, NaN, Inf, -0, 1e15, 1e-5, 123456.7)),
  named_contrasts = data.frame(f = sum_coded),
  spans = data.frame(days = as.difftime(c(1, 30), units = "days"),
                     half_days = as.difftime(c(0.5, 3), units = "days"),
                     weeks = as.difftime(c(1, 2), units = "weeks"),
                     seconds = as.difftime(c(600, 7200), units = "secs")),
  clock_change = as.POSIXlt(as.POSIXct("2020-11-01 05:30", tz = "UTC") + c(0, 3600, NA),
                            tz = "America/New_York"),
  old_times = as.POSIXct(c("1500-01-01 10:00:00.25", "2500-01-01 00:00:00"), tz = "UTC"),
  part_days = .Date(c(-0.5, 0.5)),
  extremes = data.frame(i = c(.Machine$integer.max, -.Machine$integer.max), x = c(5e-324, -Inf)),
  lists = columns(text = list("a", "b"), frames = list(cars[1:2, ], NULL)),
  some_names = list(a = 1, 2, a = 3),
  empty = list(list(), character(), factor(character()), data.frame(), matrix(0, 0, 2),
               matrix(0, 2, 0)),
  cube = array(c(1:23, NA) / 2, 2:4),
  zoo = structure(c(1, 2), index = as.Date("2020-01-01") + 0:1, class = "zoo"),
  xts = structure(matrix(1:2), class = c("xts", "zoo"),
                  index = structure(c(0, 60), tzone = "UTC", tclass = c("POSIXct", "POSIXt"))),
  slow_series = ts(1:3, start = 1900, frequency = 0.25),
  list_matrix = matrix(list(1, "a", TRUE, NULL), 2),
  code = list(y ~ x, quote(f(a, )), sum, `if`, expression(1), globalenv(), asNamespace("stats"),
              as.name("x"), new("externalptr"), compiler::cmpfun(function(x) function(y) x[y, ])),
  last = 1
)
list2env(objects, holder <- new.env())
saved <- function(file, ...) save(list = names(objects), envir = holder, file = file, ...)
saved("xdr.rda")
saved("version2.rda", version = 2)
serialized <- function(file, magic, ...) {
  writeBin(c(charToRaw(magic), serialize(as.pairlist(objects), NULL, ...)), file)
}
serialized("hexadecimal.rda", "RDA3\n", ascii = NA)
serialized("native.rda", "RDB3\n", xdr = FALSE)
many <- paste0("x", 1:1201)
save(list = many, envir = list2env(as.list(setNames(1:1201, many))), file = "many.rda")
