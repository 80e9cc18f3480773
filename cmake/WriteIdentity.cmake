# cmake -Droot=FOLDER -Dlist=FILE -Doutput=FILE -P WriteIdentity.cmake
# Hashes the names and contents of the listed files. The names are relative to the root, so that every checkout of the
# same source has the same identity.
file(READ ${list} names)
string(STRIP "${names}" names)
set(digests "")
foreach(name IN LISTS names)
  file(SHA256 ${root}/${name} digest)
  string(APPEND digests "${digest} ${name}\n")
endforeach()
string(SHA256 identity "${digests}")
string(SUBSTRING ${identity} 0 16 identity)
file(WRITE ${output} "#include \"core/base/renderer_identity.hpp\"\n\n"
                     "const char* rl::rendererIdentity() { return \"${identity}\"; }\n")
