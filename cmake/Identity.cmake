# reflectlab_identify(TARGET) defines rendererIdentity() (core/base/renderer_identity.hpp) in TARGET, as a hash of the
# C++ and the shaders. When one of them changes, only the small file that holds the hash is compiled again.
function(reflectlab_identify target)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
       ${PROJECT_SOURCE_DIR}/core/*.[ch]pp ${PROJECT_SOURCE_DIR}/shaders/*)
  # The list is a file, so that removing a source also makes the hash out of date.
  set(list ${CMAKE_CURRENT_BINARY_DIR}/identity_sources.txt)
  file(CONFIGURE OUTPUT ${list} CONTENT "${sources}")
  list(TRANSFORM sources PREPEND ${PROJECT_SOURCE_DIR}/)
  set(script ${PROJECT_SOURCE_DIR}/cmake/WriteIdentity.cmake)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/renderer_identity.cpp)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -Droot=${PROJECT_SOURCE_DIR} -Dlist=${list} -Doutput=${output} -P ${script}
    DEPENDS ${sources} ${list} ${script}
    COMMENT "Hashing the renderer's sources"
    VERBATIM)
  set_source_files_properties(${output} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_sources(${target} PRIVATE ${output})
endfunction()
