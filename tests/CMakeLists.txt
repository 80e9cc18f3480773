find_package(GTest REQUIRED)

# reflectlab_tests(FOLDER LIBRARY...) builds tests/FOLDER as the program FOLDER_tests.
function(reflectlab_tests folder)
  reflectlab_sources(sources ${folder})
  add_executable(${folder}_tests ${sources})
  target_link_libraries(${folder}_tests PRIVATE GTest::gmock GTest::gtest_main ${ARGN})
  target_compile_definitions(${folder}_tests PRIVATE REFLECTLAB_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  add_test(NAME ${folder} COMMAND ${folder}_tests --gtest_brief=1)
endfunction()

reflectlab_tests(unit rl_scene)
reflectlab_tests(regression rl_workflows)
reflectlab_tests(workflows rl_workflows)
add_dependencies(workflows_tests reflectlab)
target_compile_definitions(workflows_tests PRIVATE REFLECTLAB_PROGRAM="$<TARGET_FILE:reflectlab>")
reflectlab_tests(loading rl_io)
add_subdirectory(fuzz)
