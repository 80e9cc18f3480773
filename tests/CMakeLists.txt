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
reflectlab_tests(renderer rl_pipeline)
set_tests_properties(renderer PROPERTIES ENVIRONMENT REFLECTLAB_DUMP_SHADERS=${PROJECT_BINARY_DIR}/shaders-as-tested)
add_executable(renderer_benchmark benchmark/main.cpp)
target_link_libraries(renderer_benchmark PRIVATE rl_pipeline)
reflectlab_tests(regression rl_regression)
reflectlab_tests(workflows rl_describe rl_experiment rl_regression)
# Under this name, it is also what the program gets when it asks for NVIDIA's management library.
add_library(mock_driver MODULE mock_driver/mock_driver.cpp)
target_link_libraries(mock_driver PRIVATE reflectlab_flags $<COMPILE_ONLY:glad> PkgConfig::EGL)
target_link_options(mock_driver PRIVATE LINKER:-soname,libnvidia-ml.so.1)
add_dependencies(mock_driver glad)
add_dependencies(workflows_tests reflectlab mock_driver)
target_compile_definitions(workflows_tests PRIVATE REFLECTLAB_PROGRAM="$<TARGET_FILE:reflectlab>"
                                                   REFLECTLAB_MOCK_DRIVER="$<TARGET_FILE:mock_driver>")
reflectlab_tests(loading rl_io)
add_subdirectory(packaging)
add_subdirectory(fuzz)
