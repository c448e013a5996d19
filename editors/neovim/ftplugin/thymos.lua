vim.bo.commentstring, vim.bo.shiftwidth, vim.bo.expandtab = "// %s", 2, true

local server = { name = "thymos", cmd = { "thymos", "lsp" }, root_dir = vim.fn.getcwd() }
if vim.lsp.start then
  vim.lsp.start(server)
else -- Neovim 0.7
  vim.bo.omnifunc = "v:lua.vim.lsp.omnifunc"
  vim.g.thymos_client = vim.g.thymos_client or vim.lsp.start_client(server)
  vim.lsp.buf_attach_client(0, vim.g.thymos_client)
end
