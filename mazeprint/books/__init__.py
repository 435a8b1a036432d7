"""Books and class sets. `book.make_book` is the whole job, and calls the rest in this order:

order       the options as one request for each maze, held to the limits
choosing    a maze for each request, with none repeated (`measures` tells repeats)
checks      what is wrong with the pages that `layout.book` plans for those mazes
writing     the pages in each format, and `saved_plan` the book file that makes them again
"""
