// The main function of a compute shader that works on a list; see core/gl/for_each_item.hpp.

layout(local_size_x = 256) in;

uniform int uFirstItem, uItemCount;

void processItem(int item);

void main() {
    int item = uFirstItem + int(gl_GlobalInvocationID.x);
    if (item < uItemCount) processItem(item);
}
