"""Books and class sets. `book.make_book` is the whole job, and calls the rest in this order:

order       the options as one request for each maze (`templates` deals a theme's entries)
choosing    a maze for each request (`searching`), none repeated (`measures`), and `rerolling`
checks      what is wrong with the pages that `layout.book` plans for those mazes
writing     the pages in each format, and `saved_plan` the book file that makes them again
"""
