/* Built under the name of NVIDIA's libraries: a file that loads, and has none of their functions.
 */
const int gpubench_absent_driver = 1;
