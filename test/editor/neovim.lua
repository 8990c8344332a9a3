-- Uses the server through Neovim's own commands, and looks at what Neovim then holds.
local function wait(what, done)
  assert(vim.wait(60000, done, 20), "Gave up waiting until " .. what)
end

local function choose(title)
  vim.ui.select = function(items, options, on_choice)
    for _, item in ipairs(items) do
      if options.format_item(item):find(title, 1, true) then
        return on_choice(item)
      end
    end
    error("No action is called " .. title)
  end
  vim.lsp.buf.code_action()
end

local function lines()
  return vim.tbl_filter(function(found)
    return found.inlay_hint.label:match("^%[%d+%u[^]]*%] .")
  end, vim.lsp.inlay_hint.get({ bufnr = 0 }))
end

local progress = {}
vim.api.nvim_create_autocmd("LspProgress", {
  callback = function(event)
    progress[event.data.params.value.kind] = true
  end,
})

vim.cmd.edit("ferry.md")
wait("the server is attached", function()
  return #vim.lsp.get_clients({ bufnr = 0 }) == 1
end)

choose("Summarize")
wait("the run has ended", function()
  return progress["end"] and #lines() > 1
end)
assert(progress.begin and progress.report)
vim.wait(500)
local count = #lines()

local position = lines()[1].inlay_hint.position
vim.api.nvim_win_set_cursor(0, { position.line + 1, position.character - 3 })
vim.lsp.buf.hover()
wait("the hover is open", function()
  return vim.b.lsp_floating_preview
end)
local hover = vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(vim.b.lsp_floating_preview), 0, -1, true)
assert(table.concat(hover):find("Fusion index"))

choose(": Remove")
wait("the line is removed", function()
  return #lines() == count - 1
end)

choose("Insert the summary at the top")
wait("the summary is inserted", function()
  return vim.fn.getline(3) == "<!-- gemini-summary -->"
end)

vim.fn.append(4, "- The outage lasted 74 minutes.")
wait("the number is flagged", function()
  return #vim.diagnostic.get(0) == 1
end)
