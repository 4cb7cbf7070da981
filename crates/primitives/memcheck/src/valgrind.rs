//! Valgrind's client requests. Outside valgrind they do nothing.

const RUNNING_ON_VALGRIND: usize = 0x1001;
const COUNT_ERRORS: usize = 0x1201;
const MAKE_MEM_UNDEFINED: usize = 0x4d43_0001;
const GET_VBITS: usize = 0x4d43_0008;

/// Whether valgrind runs this process.
pub fn is_running() -> bool {
    request(RUNNING_ON_VALGRIND, [0; 3]) != 0
}

/// How many errors valgrind has seen so far.
pub fn errors() -> usize {
    request(COUNT_ERRORS, [0; 3])
}

/// Makes each branch or address that depends on these bytes an error. Their values stay.
pub fn mark_secret(bytes: &mut [u8]) {
    request(MAKE_MEM_UNDEFINED, [bytes.as_mut_ptr() as usize, bytes.len(), 0]);
}

/// Whether valgrind traces each of these bytes back to a secret.
pub fn is_secret(bytes: &[u8]) -> bool {
    let mut marks = vec![0u8; bytes.len()];
    request(GET_VBITS, [bytes.as_ptr() as usize, marks.as_mut_ptr() as usize, bytes.len()]);
    marks.iter().all(|&mark| mark != 0)
}

fn request(code: usize, [a, b, c]: [usize; 3]) -> usize {
    let arguments = [code, a, b, c, 0, 0];
    let mut answer = 0;
    // SAFETY: on a CPU, the rotations add up to two full turns and the exchange does nothing.
    // Valgrind reads `arguments`, and writes only `rdx` and the buffer that `is_secret` passes.
    unsafe {
        std::arch::asm!(
            "rol rdi, 3", "rol rdi, 13", "rol rdi, 61", "rol rdi, 51", "xchg rbx, rbx",
            in("rax") arguments.as_ptr(),
            inout("rdx") answer,
            options(nostack),
        );
    }
    answer
}
