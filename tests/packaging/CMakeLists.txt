# These drive the finished program with the tools that read its output: a schema validator, bash and zsh.
# Debian's own Python is the one that sees python3-jsonschema.
find_program(PYTHON_PROGRAM python3 HINTS /usr/bin REQUIRED)
foreach(name schemas install identity)
  add_test(NAME ${name} COMMAND ${PYTHON_PROGRAM} -B ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.py)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "REFLECTLAB_PROGRAM=$<TARGET_FILE:reflectlab>")
endforeach()
