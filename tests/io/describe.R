# What R holds in a data file, in a form that JSON carries without loss.
numbers <- function(x) ifelse(is.na(x), NA, sprintf("%.17g", as.double(x)))
text <- function(x) I(iconv(enc2utf8(as.character(x)), "UTF-8", "UTF-8", sub = "byte"))

describe_values <- function(x) {
  if (inherits(x, "haven_labelled_spss")) x <- haven::zap_labels(x)
  bare <- as.vector(unclass(x))
  if (inherits(x, "POSIXt")) {
    zone <- attr(x, "tzone")[1]
    list(type = "time", values = I(numbers(as.POSIXct(x))), zone = zone)
  } else if (is.list(x)) {
    list(type = "list", values = unname(lapply(bare, describe)))
  } else if (is.factor(x)) {
    coding <- attr(x, "contrasts")
    list(type = "factor", values = I(bare), levels = text(levels(x)), ordered = is.ordered(x),
         contrasts = if (is.matrix(coding)) I(numbers(c(t(coding)))) else coding)
  } else if (inherits(x, "Date")) {
    list(type = "date", values = I(numbers(floor(bare))))
  } else if (inherits(x, "difftime")) {
    list(type = "difftime", values = I(numbers(bare)))
  } else if (inherits(x, "integer64")) {
    list(type = "integer", values = I(bit64::as.character.integer64(x)))
  } else if (is.character(x)) {
    list(type = "character", values = text(bare))
  } else if (is.complex(x)) {
    list(type = "complex", values = I(numbers(Re(bare))))
  } else {
    list(type = typeof(x), values = I(numbers(as.double(bare))))
  }
}

describe_columns <- function(x) {
  unlist(recursive = FALSE, lapply(seq_along(x), function(i) {
    column <- .subset2(x, i)
    if (is.data.frame(column)) return(describe_columns(column))
    if (NCOL(column) == 1) return(list(describe_values(column)))
    lapply(seq_len(ncol(column)), function(j) describe_values(unclass(column)[, j]))
  }))
}

describe <- function(x) {
  if (is.null(x)) return(list(kind = "NULL"))
  if (isS4(x) || !(is.atomic(x) || is.list(x))) return(list(kind = "other"))
  if (is.data.frame(x)) {
    flat <- all(vapply(x, function(v) !is.data.frame(v) && NCOL(v) == 1, NA))
    return(list(kind = "frame", names = if (flat) text(names(x)), rows = text(rownames(x)),
                tibble = inherits(x, "tbl_df"), columns = as.list(describe_columns(x))))
  }
  if (is.list(x) && is.null(dim(x)) && !inherits(x, "POSIXlt")) {
    return(list(kind = "list", names = text(names(unclass(x))),
                items = unname(lapply(unclass(x), describe))))
  }
  labels <- if (is.null(attr(x, "dim"))) list(names(x)) else attr(x, "dimnames")
  times <- if (inherits(x, "zoo")) attr(x, "index") else if (!is.null(tsp(x))) c(time(x))
  list(kind = "array", dim = I(if (is.null(attr(x, "dim"))) length(x) else unname(attr(x, "dim"))),
       labels = unname(lapply(labels, text)), times = I(numbers(unclass(times))),
       table = is.table(x), elements = describe_values(x))
}

describe_file <- function(path) {
  if (grepl("[.]rds$", path, ignore.case = TRUE)) return(list(object = describe(readRDS(path))))
  sapply(load(path, holder <- new.env()), function(name) describe(holder[[name]]), simplify = FALSE)
}
