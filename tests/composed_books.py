"""Reads the words, chapters and title of a book that has been composed."""


def texts(made, path):
    return [" ".join(each.text_content().split()) for each in made.find(path)]


def chapters(made):
    return texts(made, "//h1[@data-running]")


def title(made):
    return texts(made, "//h1")[0]
