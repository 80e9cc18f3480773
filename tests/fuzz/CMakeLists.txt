# libFuzzer targets. They need Clang, and are built only by name: see docs/formats.md.
foreach(name gltf obj polygon scene_file options)
  add_executable(${name}_fuzzer EXCLUDE_FROM_ALL ${name}_fuzzer.cpp)
  target_link_libraries(${name}_fuzzer PRIVATE $<IF:$<STREQUAL:${name},options>,rl_job,rl_io>)
  target_link_options(${name}_fuzzer PRIVATE -fsanitize=fuzzer)
endforeach()
