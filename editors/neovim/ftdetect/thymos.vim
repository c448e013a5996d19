autocmd BufRead,BufNewFile *.agent,*.scene set filetype=thymos
