reflectlab_sources(sources .)
# Inlined into its callers, the allocator would look to GCC like a mismatch of new and free.
set_source_files_properties(huge_pages.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_executable(reflectlab ${sources})
target_link_libraries(reflectlab PRIVATE rl_describe rl_experiment rl_regression CLI11::CLI11)
