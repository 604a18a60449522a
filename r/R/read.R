# A command's result folder to data frames.

name_columns <- c("label", "replacement", "variable", "from", "to", "true")
text_columns <- c(
  "id", "text", "verdict", "checked", "annotator", "group_a", "group_b", "reason", "split"
)

# Each table is an element: review-next.csv is `review_next`. `files` has the other files' bytes.
read_result <- function(folder, request, class) {
  summary <- jsonlite::read_json(file.path(folder, "summary.json"), simplifyVector = TRUE)
  tables <- sub("\\.csv$", "", grep("\\.csv$", summary$files, value = TRUE))
  tables <- setdiff(tables, c("row-checks", "weights"))
  result <- lapply(stats::setNames(tables, chartr("-", "_", tables)), function(name) {
    path <- file.path(folder, paste0(name, ".csv"))
    if (!name %in% c("cleaned", "corrected")) {
      return(read_table(path, request))
    }
    read_retagged(path, request, summary$single_label)
  })
  others <- grep("\\.(csv|jsonl|bin)$", summary$files, value = TRUE, invert = TRUE)
  result <- c(result, list(summary = summary, files = read_bytes(folder, others)))
  structure(result, class = class, escaped = request$escaped)
}

read_bytes <- function(folder, names) {
  lapply(stats::setNames(file.path(folder, names), names), function(path) {
    readBin(path, "raw", file.size(path))
  })
}

read_cells <- function(path) {
  cells <- utils::read.csv(path,
    header = FALSE, colClasses = "character", na.strings = character(), encoding = "UTF-8"
  )
  cells <- lapply(cells, sub, pattern = "^'(?=[' ]*[-=+@\t\r])", replacement = "", perl = TRUE)
  stats::setNames(lapply(cells, `[`, -1), vapply(cells, `[`, "", 1))
}

read_table <- function(path, request) {
  cells <- read_cells(path)
  kinds <- names(cells)
  if ("true" %in% kinds) kinds[kinds == "given"] <- "label" # Elsewhere, given is a count.
  if ("measure" %in% kinds) kinds[kinds %in% c("a", "b")] <- "variable"
  table <- list2DF(Map(typed, cells, kinds, list(request)))
  if (!is.null(cells[["id"]]) && !is.null(request$ids)) {
    table$id <- request$ids[match(cells[["id"]], request$id_texts)]
  }
  table
}

typed <- function(texts, column, request) {
  if (column %in% c("tags", "disputed")) {
    return(parse_tags(texts, request))
  }
  if (column == "also_in") {
    return(lapply(strsplit(texts, ";"), as.integer))
  }
  is_text <- column %in% c(name_columns, text_columns) || any(grepl("^0[0-9]", texts))
  if (!is_text && all(grepl("^(-?([0-9.]+([eE][-+]?[0-9]+)?|Infinity)|NaN)?$", texts))) {
    return(parse_numbers(texts))
  }
  unspell(replace(texts, texts == "", NA), request)
}

# as.numeric can miss the last bit; jsonlite does not.
parse_numbers <- function(texts) {
  finite <- grepl("^-?[0-9]", texts)
  exact <- jsonlite::parse_json(paste0("[", paste(texts[finite], collapse = ","), "]"))
  replace(suppressWarnings(as.numeric(texts)), finite, as.double(unlist(exact)))
}

parse_tags <- function(cells, request) {
  tags <- strsplit(cells, ";", fixed = TRUE)
  listed <- grepl("^\\[(\".*\")?]$", cells)
  tags[listed] <- lapply(cells[listed], function(cell) as.character(jsonlite::parse_json(cell)))
  if (length(request$escaped)) lapply(tags, unspell, request) else tags
}

read_matrix <- function(path, request, rows) {
  cells <- read_cells(path)[-1]
  numbers <- parse_numbers(unlist(cells, use.names = FALSE))
  matrix(numbers, ncol = length(cells), dimnames = list(rows, unspell(names(cells), request)))
}
