reflectlab_sources(sources .)
add_executable(reflectlab ${sources})
target_link_libraries(reflectlab PRIVATE rl_workflows CLI11::CLI11)
