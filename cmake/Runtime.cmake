# A GCC that is newer than the system's brings a C++ library that other machines lack, and that even this one may not
# find. So the programs load a copy of it from beside themselves, and it is installed with them. It is not linked
# statically, since assimp, TBB and the graphics driver would then bring a second one into the process.
separate_arguments(cxx_arguments UNIX_COMMAND "${CMAKE_CXX_COMPILER_ARG1}")
execute_process(COMMAND ${CMAKE_CXX_COMPILER} ${cxx_arguments} -print-file-name=libstdc++.so
                OUTPUT_VARIABLE cxx_library OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
file(REAL_PATH ${cxx_library} cxx_library)
if(NOT cxx_library MATCHES "^(/usr)?/lib")
  set(REFLECTLAB_CXX_LIBRARY ${PROJECT_BINARY_DIR}/libstdc++.so.6)
  execute_process(COMMAND ${CMAKE_STRIP} -o ${REFLECTLAB_CXX_LIBRARY}.new ${cxx_library} COMMAND_ERROR_IS_FATAL ANY)
  file(RENAME ${REFLECTLAB_CXX_LIBRARY}.new ${REFLECTLAB_CXX_LIBRARY})  # A running program keeps the old file.
endif()
