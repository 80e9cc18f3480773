# Runs at install time, and installs the files that the program prints about itself.

# install_printed(FOLDER NAME COMMAND...) installs a command's output as FOLDER/NAME.
macro(install_printed folder name)
  execute_process(COMMAND ${ARGN} OUTPUT_FILE ${scratch}/${name} COMMAND_ERROR_IS_FATAL ANY)
  get_filename_component(destination ${folder} ABSOLUTE BASE_DIR ${CMAKE_INSTALL_PREFIX})
  file(INSTALL ${scratch}/${name} DESTINATION ${destination} FILE_PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ)
endmacro()

# Debian's zsh looks in vendor-completions under /usr, and in site-functions under /usr/local.
set(zsh_dir site-functions)
if(CMAKE_INSTALL_PREFIX MATCHES "/usr/?$")
  set(zsh_dir vendor-completions)
endif()

file(MAKE_DIRECTORY ${scratch})
install_printed(${man_dir}/man1 reflectlab.1.gz ${program} generate man COMMAND gzip -9n)
install_printed(${data_dir}/bash-completion/completions reflectlab ${program} generate bash)
install_printed(${data_dir}/zsh/${zsh_dir} _reflectlab ${program} generate zsh)
foreach(format config scene suite jobs report)
  install_printed(${data_dir}/reflectlab/schemas ${format}.schema.json ${program} schema ${format})
endforeach()
# After `sudo cmake --install`, root would own these.
file(REMOVE_RECURSE ${scratch})
