-- Prints the first diagnostic of the open schema, renames the type at its last `Person`, and saves.
local function drive()
  assert(vim.wait(240000, function() return #vim.diagnostic.get(0) > 0 end), 'no diagnostic came')
  local problem = vim.diagnostic.get(0)[1]
  local line = vim.fn.getline(problem.lnum + 1)
  io.write(problem.code, ' at ', line:sub(problem.col + 1, problem.end_col), '\n')

  vim.fn.search('Person?')
  vim.lsp.buf.rename('Human')
  assert(vim.wait(60000, function() return vim.bo.modified end), 'nothing was renamed')
  vim.cmd('write')
end

local ok, failure = pcall(drive)
if not ok then io.write(failure, '\n') end
vim.cmd('qall!')
