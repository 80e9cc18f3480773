add_library(reflectlab_flags INTERFACE)
target_include_directories(reflectlab_flags INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_definitions(reflectlab_flags INTERFACE REFLECTLAB_VERSION="${PROJECT_VERSION}")
# Designated initialisers that leave members at their defaults are the house style.
target_compile_options(reflectlab_flags INTERFACE -Wall -Wextra -Wconversion -Wno-missing-field-initializers
                                                  $<$<BOOL:${REFLECTLAB_WERROR}>:-Werror>)
# GCC takes the sources of a unity build for headers.
target_compile_options(reflectlab_flags INTERFACE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)

# reflectlab_sources(OUT FOLDER...) lists every .cpp file below the folders.
function(reflectlab_sources out)
  list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  set(${out} ${sources} PARENT_SCOPE)
endfunction()

# reflectlab_module(FOLDER LIBRARY...) builds core/FOLDER as the static library rl_FOLDER.
function(reflectlab_module folder)
  reflectlab_sources(sources ${folder})
  add_library(rl_${folder} STATIC ${sources})
  target_link_libraries(rl_${folder} PUBLIC reflectlab_flags ${ARGN})
endfunction()

# reflectlab_plugin(FOLDER HOST LIBRARY...) builds core/FOLDER as reflectlab-FOLDER.so, which the library HOST loads on
# first use, from beside the programs or from where Install.cmake puts it. HOST has its name as REFLECTLAB_FOLDER_MODULE.
function(reflectlab_plugin folder host)
  set(name reflectlab-${folder})
  reflectlab_sources(sources ${folder})
  add_library(${name} MODULE ${sources})
  target_link_libraries(${name} PRIVATE reflectlab_flags glm::glm fmt::fmt ${ARGN})
  target_link_options(${name} PRIVATE LINKER:--no-undefined)
  set_target_properties(${name} PROPERTIES PREFIX "" CXX_VISIBILITY_PRESET hidden)
  string(TOUPPER ${folder} upper)
  target_compile_definitions(${host} PRIVATE REFLECTLAB_${upper}_MODULE="$<TARGET_FILE_NAME:${name}>")
  add_dependencies(${host} ${name})
endfunction()
