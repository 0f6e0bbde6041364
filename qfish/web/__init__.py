"""The offline page and the local site. The rules stay in the library: the browser only shows what it is sent."""
