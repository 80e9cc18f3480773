reflectlab_sources(sources .)
add_executable(reflectlab ${sources})
target_link_libraries(reflectlab PRIVATE rl_describe rl_experiment rl_regression CLI11::CLI11)
