# Runs blocks of R for tidyreg/lessons/r_blocks.py, in the protocol of worker.py.
# A request is the block's code points. Nothing here lives in the global environment or is looked
# up there, so a lesson may remove or redefine what it likes.
local(envir = new.env(parent = baseenv()), {
  token <- Sys.getenv("TIDYREG_TOKEN")
  Sys.unsetenv("TIDYREG_TOKEN")

  for (locale in c("en_US.UTF-8", "en_GB.UTF-8", "English_United States.utf8", "C.UTF-8")) {
    if (nzchar(suppressWarnings(Sys.setlocale("LC_CTYPE", locale)))) {
      for (category in c("LC_COLLATE", "LC_TIME")) Sys.setlocale(category, locale)
      break
    }
  }

  json <- function(x) {
    if (is.null(x)) return("null")
    if (is.numeric(x)) return(as.character(x))
    if (is.character(x)) {
      codes <- utf8ToInt(iconv(enc2utf8(x), "UTF-8", "UTF-8", sub = "byte"))
      text <- intToUtf8(codes, multiple = TRUE)
      special <- codes < 32 | codes %in% c(34, 92)
      text[special] <- sprintf("\\u%04x", codes[special])
      return(paste0('"', paste(text, collapse = ""), '"'))
    }
    items <- vapply(x, json, "")
    if (is.null(names(x))) return(paste0("[", paste(items, collapse = ","), "]"))
    paste0("{", paste0('"', names(x), '":', items, collapse = ","), "}")
  }

  send <- function(answer) {
    console <- getConnection(1) # not stdout(), which follows sink()
    writeLines(c("", token, json(answer)), console, useBytes = TRUE)
    flush(console)
  }

  # Plots. The device stays open between blocks, so that abline() can add to an earlier plot.
  canvas <- 0
  drawn <- 0 # how many drawing operations of the current page are in a picture already
  pages <- list()
  current <- NULL
  not_drawing <- "^(C_(par|layout|clip|strWidth|strHeight|gpar|setGPar)|palette2?)$"

  open_canvas <- function(...) {
    grDevices::pdf(NULL, width = 6.4, height = 4.8)
    grDevices::dev.control("enable")
    canvas <<- grDevices::dev.cur()
    before_new_page()
  }

  look_at_page <- function() {
    if (grDevices::dev.cur() != canvas || names(grDevices::dev.cur()) != "pdf") return()
    page <- grDevices::recordPlot()
    draws <- vapply(as.list(page[[1]]), function(operation) {
      routine <- operation[[2]][[1]]
      name <- if (is.list(routine)) routine$name else deparse(routine)[1]
      !isTRUE(grepl(not_drawing, name) | startsWith(as.character(name), "requireNamespace"))
    }, NA)
    if (sum(draws) > drawn) current <<- page
    drawn <<- sum(draws)
  }

  turn_page <- function() {
    pages <<- c(pages, if (!is.null(current)) list(current))
    current <<- NULL
  }

  before_new_page <- function() {
    if (grDevices::dev.cur() != canvas) return()
    look_at_page()
    turn_page()
    drawn <<- 0
  }

  as_png <- function(page) {
    path <- tempfile(fileext = ".png")
    active <- grDevices::dev.cur()
    grDevices::png(path, width = 6.4, height = 4.8, units = "in", res = 110)
    tryCatch(grDevices::replayPlot(page), finally = {
      grDevices::dev.off()
      if (active > 1) grDevices::dev.set(active)
    })
    path
  }

  setHook("before.plot.new", function() {
    if (grDevices::dev.cur() == canvas && graphics::par("page")) before_new_page()
  })
  setHook("before.grid.newpage", before_new_page)
  options(device = open_canvas, useFancyQuotes = FALSE)
  # A profile may say where the packages are, and not how numbers print.
  options(digits = 7, scipen = 0, width = 80, show.signif.stars = TRUE, OutDec = ".")
  set.seed(1) # as on the Python side, so that a lesson with no seed of its own can be compared

  # How finely the block prints: `digits`, or less if its one printing statement asks for that.
  called <- function(x) if (is.call(x) && is.name(x[[1]])) as.character(x[[1]]) else ""

  precision <- function(statements, digits) {
    printing <- Filter(function(x) !called(x) %in% c("<-", "=", "library"), as.list(statements))
    if (length(printing) != 1) return(list(digits = digits))
    call <- printing[[1]]
    if (called(call) %in% c("print", "cat") && length(call) == 2) call <- call[[2]]
    if (called(call) == "%>%" && is.call(call[[3]])) {
      call <- as.call(append(as.list(call[[3]]), list(call[[2]]), 1))
    }
    name <- called(call)
    if (name == "summary") return(list(digits = max(3, digits - 3)))
    if (!name %in% c("round", "signif", "print", "format")) return(list(digits = digits))
    asked <- call$digits
    if (is.null(asked) && name %in% c("round", "signif") && length(call) == 3) asked <- call[[3]]
    if (!(is.numeric(asked) && asked %in% 0:22)) return(list(digits = digits))
    if (name == "round") list(digits = digits, decimals = asked) else list(digits = max(1, asked))
  }

  run <- function(code) {
    statements <- expression()
    messages <- list()
    named <- 0
    digits <- getOption("digits")
    keep <- function(prefix, restart) {
      function(condition) {
        if (restart == "muffleWarning" && getOption("warn") >= 2) return()
        text <- paste0(prefix, trimws(paste(conditionMessage(condition), collapse = " "), "right"))
        if (length(messages) < 50) messages[[length(messages) + 1]] <<- text
        tryInvokeRestart(restart)
      }
    }
    guarded <- function(work) {
      withCallingHandlers(
        tryCatch({
          work
          NULL
        }, error = function(condition) paste(c("Error:", conditionMessage(condition)), collapse = " ")),
        message = keep("", "muffleMessage"),
        warning = keep("Warning: ", "muffleWarning")
      )
    }
    error <- guarded({
      statements <- parse(text = code, keep.source = TRUE, encoding = "UTF-8")
      for (index in seq_along(statements)) {
        result <- withVisible(eval(statements[[index]], globalenv()))
        value <- result["value"]
        # From the global environment, where the lesson's own print methods are.
        if (result$visible) eval(quote(base::print(value)), value, globalenv())
        if (result$visible || called(statements[[index]]) == "print") {
          named <- named + (is.atomic(value[[1]]) && !is.null(names(value[[1]])))
        }
        look_at_page()
      }
    })
    pictures <- list()
    turn_page()
    finished <- pages
    problem <- guarded(pictures <- lapply(utils::head(finished, 50), as_png))
    pages <<- list()
    c(
      list(error = error, messages = c(messages, problem), named = named),
      list(plots = length(finished), pictures = pictures),
      precision(statements, max(digits, getOption("digits")))
    )
  }

  send(list(version = as.character(getRversion()), collation = Sys.getlocale("LC_COLLATE")))
  repeat {
    requests <- file("stdin", "r") # anew each time, as a lesson may close all connections
    request <- readLines(requests, 1)
    close(requests)
    if (!length(request)) break
    send(run(intToUtf8(as.integer(regmatches(request, gregexpr("[0-9]+", request))[[1]]))))
  }
})
