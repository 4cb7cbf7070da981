//! The AES round without tables: the S-box is a circuit on bit planes.

const LOW_NIBBLES: u64 = 0x0f0f_0f0f_0f0f_0f0f;
const PLANE: u64 = 0x1111_1111_1111_1111;

/// Byte `i` after ShiftRows is byte `SHIFT_ROWS[i]` before it.
pub(crate) const SHIFT_ROWS: [u8; 16] = [0, 5, 10, 15, 4, 9, 14, 3, 8, 13, 2, 7, 12, 1, 6, 11];

/// The AES S-box of each byte, in constant time. It is `const`, for constants and fixed keys.
pub const fn sbox(bytes: [u8; 16]) -> [u8; 16] {
    sub_bytes(u128::from_le_bytes(bytes)).to_le_bytes()
}

/// SubBytes, ShiftRows and MixColumns.
pub(super) fn round(block: u128) -> u128 {
    let rows = shift_rows(sub_bytes(block));
    u128::from(mix_columns(rows as u64)) | u128::from(mix_columns((rows >> 64) as u64)) << 64
}

/// SubBytes and ShiftRows.
pub(super) fn last_round(block: u128) -> u128 {
    shift_rows(sub_bytes(block))
}

#[inline(always)]
fn shift_rows(block: u128) -> u128 {
    const ROW: u128 = 0xff_0000_00ff_0000_00ff_0000_00ff;
    block & ROW
        | (block & ROW << 8).rotate_right(32)
        | (block & ROW << 16).rotate_right(64)
        | (block & ROW << 24).rotate_right(96)
}

/// MixColumns on two columns.
#[inline(always)]
fn mix_columns(columns: u64) -> u64 {
    let next = columns >> 8 & 0x00ff_ffff_00ff_ffff | columns << 24 & 0xff00_0000_ff00_0000;
    let pairs = columns ^ next;
    let opposite = pairs >> 16 & 0x0000_ffff_0000_ffff | pairs << 16 & 0xffff_0000_ffff_0000;
    let carries = pairs >> 7 & 0x0101_0101_0101_0101;
    let doubled = (pairs & 0x7f7f_7f7f_7f7f_7f7f) << 1 ^ carries.wrapping_mul(0x1b);
    doubled ^ next ^ opposite
}

#[inline(always)]
const fn sub_bytes(block: u128) -> u128 {
    // With the sixteen low nibbles in one word and the high ones in another, a shift makes a
    // plane. The bits between a plane's own are noise, which never mixes with them.
    let (low, high) = exchange_nibbles(block as u64, (block >> 64) as u64);
    let [s0, s1, s2, s3, s4, s5, s6, s7] =
        circuit([high >> 3, high >> 2, high >> 1, high, low >> 3, low >> 2, low >> 1, low]);
    let (first, second) = exchange_nibbles(nibbles(s4, s5, s6, s7), nibbles(s0, s1, s2, s3));
    first as u128 | (second as u128) << 64
}

#[inline(always)]
const fn exchange_nibbles(a: u64, b: u64) -> (u64, u64) {
    let difference = (a >> 4 ^ b) & LOW_NIBBLES;
    (a ^ difference << 4, b ^ difference)
}

#[inline(always)]
const fn nibbles(bit3: u64, bit2: u64, bit1: u64, bit0: u64) -> u64 {
    (bit3 & PLANE) << 3 | (bit2 & PLANE) << 2 | (bit1 & PLANE) << 1 | bit0 & PLANE
}

/// Boyar and Peralta's 115-gate S-box (SEA 2010), with their names. Plane 0 is the top bit.
#[rustfmt::skip]
#[inline(always)]
const fn circuit([x0, x1, x2, x3, x4, x5, x6, x7]: [u64; 8]) -> [u64; 8] {
    // Into the tower field.
    let y14 = x3 ^ x5; let y13 = x0 ^ x6; let y9 = x0 ^ x3; let y8 = x0 ^ x5;
    let t0 = x1 ^ x2; let y1 = t0 ^ x7; let y4 = y1 ^ x3; let y12 = y13 ^ y14;
    let y2 = y1 ^ x0; let y5 = y1 ^ x6; let y3 = y5 ^ y8; let t1 = x4 ^ y12;
    let y15 = t1 ^ x5; let y20 = t1 ^ x1; let y6 = y15 ^ x7; let y10 = y15 ^ t0;
    let y11 = y20 ^ y9; let y7 = x7 ^ y11; let y17 = y10 ^ y11; let y19 = y10 ^ y8;
    let y16 = t0 ^ y11; let y21 = y13 ^ y16; let y18 = x0 ^ y16;
    // Inversion.
    let t2 = y12 & y15; let t3 = y3 & y6; let t4 = t3 ^ t2; let t5 = y4 & x7;
    let t6 = t5 ^ t2; let t7 = y13 & y16; let t8 = y5 & y1; let t9 = t8 ^ t7;
    let t10 = y2 & y7; let t11 = t10 ^ t7; let t12 = y9 & y11; let t13 = y14 & y17;
    let t14 = t13 ^ t12; let t15 = y8 & y10; let t16 = t15 ^ t12; let t17 = t4 ^ t14;
    let t18 = t6 ^ t16; let t19 = t9 ^ t14; let t20 = t11 ^ t16; let t21 = t17 ^ y20;
    let t22 = t18 ^ y19; let t23 = t19 ^ y21; let t24 = t20 ^ y18; let t25 = t21 ^ t22;
    let t26 = t21 & t23; let t27 = t24 ^ t26; let t28 = t25 & t27; let t29 = t28 ^ t22;
    let t30 = t23 ^ t24; let t31 = t22 ^ t26; let t32 = t31 & t30; let t33 = t32 ^ t24;
    let t34 = t23 ^ t33; let t35 = t27 ^ t33; let t36 = t24 & t35; let t37 = t36 ^ t34;
    let t38 = t27 ^ t36; let t39 = t29 & t38; let t40 = t25 ^ t39; let t41 = t40 ^ t37;
    let t42 = t29 ^ t33; let t43 = t29 ^ t40; let t44 = t33 ^ t37; let t45 = t42 ^ t41;
    let z0 = t44 & y15; let z1 = t37 & y6; let z2 = t33 & x7; let z3 = t43 & y16;
    let z4 = t40 & y1; let z5 = t29 & y7; let z6 = t42 & y11; let z7 = t45 & y17;
    let z8 = t41 & y10; let z9 = t44 & y12; let z10 = t37 & y3; let z11 = t33 & y4;
    let z12 = t43 & y13; let z13 = t40 & y5; let z14 = t29 & y2; let z15 = t42 & y9;
    let z16 = t45 & y14; let z17 = t41 & y8;
    // Back, and the affine map.
    let t46 = z15 ^ z16; let t47 = z10 ^ z11; let t48 = z5 ^ z13; let t49 = z9 ^ z10;
    let t50 = z2 ^ z12; let t51 = z2 ^ z5; let t52 = z7 ^ z8; let t53 = z0 ^ z3;
    let t54 = z6 ^ z7; let t55 = z16 ^ z17; let t56 = z12 ^ t48; let t57 = t50 ^ t53;
    let t58 = z4 ^ t46; let t59 = z3 ^ t54; let t60 = t46 ^ t57; let t61 = z14 ^ t57;
    let t62 = t52 ^ t58; let t63 = t49 ^ t58; let t64 = z4 ^ t59; let t65 = t61 ^ t62;
    let t66 = z1 ^ t63; let s0 = t59 ^ t63; let s6 = t56 ^ !t62; let s7 = t48 ^ !t60;
    let t67 = t64 ^ t65; let s3 = t53 ^ t66; let s4 = t51 ^ t66; let s5 = t47 ^ t65;
    let s1 = t64 ^ !s3; let s2 = t55 ^ !t67;
    [s0, s1, s2, s3, s4, s5, s6, s7]
}
