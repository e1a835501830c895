# The man page and the completions, under share/ of the build tree.
foreach(format_and_file IN ITEMS "man;man/man1/statewalk.1" "bash;bash-completion/completions/statewalk"
                                 "zsh;zsh/site-functions/_statewalk")
  list(POP_FRONT format_and_file format file)
  cmake_path(GET file PARENT_PATH folder)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/${folder})
  add_custom_command(TARGET statewalk POST_BUILD VERBATIM
                     COMMAND statewalk --describe ${format} > ${PROJECT_BINARY_DIR}/share/${file})
endforeach()
