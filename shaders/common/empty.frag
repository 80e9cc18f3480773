// Writes nothing, so that a query counts the samples that pass the depth test.

void main() {}
