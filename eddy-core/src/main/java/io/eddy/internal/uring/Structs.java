package io.eddy.internal.uring;

/**
 * The offsets and sizes of the structures in {@code linux/io_uring.h}, under the header's own
 * names. They are compile-time constants, so none of these classes is ever loaded.
 */
final class Structs {
  private Structs() {}

  /** {@code io_uring_params}, which sets up a ring and comes back describing it. */
  interface Params {
    int SQ_ENTRIES = 0;
    int CQ_ENTRIES = 4;
    int FLAGS = 8;
    int FEATURES = 20;
    int SQ_OFF = 40;
    int CQ_OFF = 80;
    int SIZE = 120;
  }

  /** {@code io_sqring_offsets}: where the parts of the submission queue are in its mapping. */
  interface SqOffsets {
    int HEAD = 0;
    int TAIL = 4;
    int ARRAY = 24;
  }

  /** {@code io_cqring_offsets}: the same for the completion queue. */
  interface CqOffsets {
    int HEAD = 0;
    int TAIL = 4;
    int CQES = 20;
  }

  /** {@code io_uring_sqe}, a submission. */
  interface Sqe {
    int OPCODE = 0;
    int FLAGS = 1;
    int IOPRIO = 2;
    int FD = 4;
    int ADDR = 16;
    int LEN = 24;

    /** Every kind of operation has its flags here. */
    int MSG_FLAGS = 28;

    int USER_DATA = 32;
    int BUF_GROUP = 40;
    int SIZE = 64;
  }

  /** {@code io_uring_cqe}, a completion. */
  interface Cqe {
    int USER_DATA = 0;
    int RES = 8;
    int FLAGS = 12;
    int SIZE = 16;
  }

  /** {@code io_uring_getevents_arg}, which gives a wait its timeout. */
  interface WaitArgument {
    int TS = 16;
    int SIZE = 24;
  }

  /** {@code io_uring_buf_reg}, which registers a ring of receive buffers. */
  interface BufferRegistration {
    int RING_ADDR = 0;
    int RING_ENTRIES = 8;
    int BGID = 12;
    int SIZE = 40;
  }

  /** {@code io_uring_buf}, an entry of such a ring. */
  interface BufferEntry {
    int ADDR = 0;
    int LEN = 8;
    int BID = 12;
    int SIZE = 16;
  }

  /** {@code io_uring_buf_ring}, which lies over the unused end of the first entry. */
  interface BufferRingHeader {
    int TAIL = 14;
  }
}
