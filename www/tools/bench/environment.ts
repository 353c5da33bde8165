/** The environment in which a peer's process runs at its best on one thread. */
export function peerEnvironment(): NodeJS.ProcessEnv {
  // These two pin OpenBLAS to kernels for some other processor, which would flatter us.
  const { OPENBLAS_CORETYPE: _core, OPENBLAS_L2_SIZE: _cache, ...inherited } = process.env;
  return {
    ...inherited,
    RAYON_NUM_THREADS: "1",
    OMP_NUM_THREADS: "1",
    OPENBLAS_NUM_THREADS: "1",
    // Depending on what was allocated earlier, glibc may return every temporary array to the kernel and
    // fault it in again, which makes linfa four times slower. With these it keeps them.
    MALLOC_MMAP_THRESHOLD_: String(2 ** 25),
    MALLOC_TRIM_THRESHOLD_: String(2 ** 30),
  };
}
