# Writes CodeStamp.cpp, which holds a digest of FILES.
foreach(file ${FILES})
    file(MD5 ${file} digest)
    string(MD5 stamp "${stamp}${digest}")
endforeach()
file(WRITE CodeStamp.cpp "namespace garrison {\nconst char* importCodeStamp() { return \"${stamp}\"; }\n}\n")
