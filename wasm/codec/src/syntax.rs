//! Follows a module's sections and instructions closely enough to say what the next byte is part of. It need not be
//! right: a wrong guess costs only compression.

pub const CONTEXT_COUNT: usize = 8;
pub const CLASS_COUNT: usize = 12;

const CODE_SECTION: u8 = 10;
const LOCAL_GET: u32 = 0x20;
const LOCAL_SET: u32 = 0x21;
const LOCAL_TEE: u32 = 0x22;
const CALL: u32 = 0x10;
const I32_CONST: u32 = 0x41;
const SIMD_PREFIX: u32 = 0xFD;
/// A SIMD instruction has this plus its second byte as its opcode.
const SIMD_BASE: u32 = 0x100;

#[inline(always)]
pub fn combine_hash(hash: u32, value: u32) -> u32 {
    (hash ^ hash >> 15)
        .wrapping_mul(0x2C1B_3C6D)
        .wrapping_add(value.wrapping_add(1).wrapping_mul(0x9E37_79B1))
}

pub struct Syntax {
    /// Each history has its newest entry in its lowest bits.
    bytes: u64,
    word_hash: u32,
    position: usize,
    section_id: u8,
    section_start: usize,
    section_length: usize,
    /// The bits of `section_length` that have been read, until it is complete.
    length_shift: Option<core::num::NonZeroU8>,

    opcode: u32,
    /// The LEB128 numbers, and the plain bytes, that this instruction still has.
    number_count: u32,
    raw_count: u32,
    is_inside_number: bool,
    operand_hash: u32,

    opcodes: u64,
    /// The hashes of the last three instructions.
    instructions: [u32; 3],
    /// The last operands of each opcode.
    last_operands: [u32; 512],
    locals: u32,
    assigned_locals: u32,
    /// The opcode that followed each local when it was last read.
    local_uses: [u8; 256],
    memory_operand: u32,
    /// Four bits for the origin of each value on the operand stack.
    stack: u32,
}

impl Syntax {
    fn is_in_code(&self) -> bool {
        self.section_id == CODE_SECTION
    }

    fn is_in_operand(&self) -> bool {
        self.number_count + self.raw_count > 0
    }

    /// The kind of the next byte. Each kind has its own statistics.
    pub fn get_class(&self) -> usize {
        match self.opcode {
            _ if !self.is_in_code() => 0,
            _ if !self.is_in_operand() => 1,
            LOCAL_GET => 2,
            LOCAL_SET | LOCAL_TEE => 3,
            I32_CONST => 4 + usize::from(self.is_inside_number),
            CALL => 6 + usize::from(self.is_inside_number),
            0x28..=0x3E | SIMD_BASE.. if self.raw_count == 0 => 8 + usize::from(self.number_count == 1),
            0x0C | 0x0D => 10,
            _ => 11,
        }
    }

    pub fn hash_last_bytes(&self) -> u32 {
        combine_hash(combine_hash(self.bytes as u32, (self.bytes >> 32) as u32), 0)
    }

    pub fn compute_contexts(&self) -> [u32; CONTEXT_COUNT] {
        let (bytes, older_bytes, opcodes) =
            (self.bytes as u32, (self.bytes >> 32) as u32, self.opcodes as u32);
        if !self.is_in_code() {
            let six_bytes = combine_hash(bytes, older_bytes & 0xFFFF);
            let column = combine_hash(bytes >> 24, self.position as u32 % 4);
            return [
                bytes & 0xFF,
                bytes & 0xFFFF,
                bytes & 0xFF_FFFF,
                bytes,
                six_bytes,
                self.word_hash,
                column,
                0,
            ];
        }
        let ([first, second, third], locals) = (self.instructions, self.locals);
        let skip_context = combine_hash(third, opcodes & 0xFFFF);
        if !self.is_in_operand() {
            let (eight_opcodes, last_use) =
                (combine_hash(opcodes, (self.opcodes >> 32) as u32), self.local_uses[locals as usize % 256]);
            let use_context = opcodes << 16 | u32::from(last_use);
            return [
                opcodes & 0xFF,
                opcodes,
                eight_opcodes,
                first,
                combine_hash(first, second),
                skip_context,
                self.stack & 0xFFFF,
                use_context,
            ];
        }
        let state = combine_hash(self.opcode << 2 | self.number_count, self.operand_hash);
        let (last_operand, memory_context) = (
            self.last_operands[self.opcode as usize % 512],
            combine_hash(self.memory_operand, opcodes & 0xFFFF),
        );
        let pair = combine_hash(second, opcodes & 0xFF);
        [
            opcodes & 0xFF,
            first,
            pair,
            skip_context,
            last_operand,
            memory_context,
            locals & 0xFF,
            self.assigned_locals & 0xFFFF,
        ]
        .map(|context| combine_hash(state, context))
    }

    pub fn advance(&mut self, byte: u8) {
        self.bytes = self.bytes << 8 | u64::from(byte);
        self.word_hash =
            if byte.is_ascii_alphabetic() { combine_hash(self.word_hash, byte.into()) } else { 0 };
        if self.is_in_code() {
            self.advance_instruction(byte.into());
        }
        self.advance_section(byte);
    }

    /// After a header of eight bytes, each section is an identifier, a LEB128 length, and that many bytes.
    fn advance_section(&mut self, byte: u8) {
        self.position += 1;
        if let Some(shift) = self.length_shift.map(|shift| shift.get() - 1) {
            self.section_length |= usize::from(byte & 0x7F) << shift;
            self.section_start = self.position;
            self.length_shift = core::num::NonZeroU8::new(shift + 8).filter(|_| byte >= 0x80 && shift < 21);
        } else if self.position > (self.section_start + self.section_length).max(8) {
            (self.section_id, self.section_length, self.length_shift) =
                (byte, 0, core::num::NonZeroU8::new(1));
        }
    }

    fn advance_instruction(&mut self, byte: u32) {
        if !self.is_in_operand() {
            (self.opcode, self.operand_hash) = (byte, 0);
            (self.number_count, self.raw_count) = count_operands(byte);
        } else if self.raw_count > 0 {
            (self.raw_count, self.operand_hash) = (self.raw_count - 1, combine_hash(self.operand_hash, byte));
        } else {
            self.operand_hash = combine_hash(self.operand_hash, byte);
            self.number_count -= u32::from(byte < 0x80);
            if self.opcode == SIMD_PREFIX && byte < 0x80 {
                self.opcode = SIMD_BASE + if self.is_inside_number { 0x80 } else { byte };
                (self.number_count, self.raw_count) = count_operands(self.opcode);
            }
            self.is_inside_number = byte >= 0x80;
        }
        if !self.is_in_operand() {
            self.finish_instruction(byte);
        }
    }

    fn finish_instruction(&mut self, last_byte: u32) {
        let Self { opcode, stack, .. } = *self;
        if u32::from(self.opcodes as u8) == LOCAL_GET {
            self.local_uses[self.locals as usize % 256] = opcode as u8;
        }
        if matches!(opcode, LOCAL_GET | LOCAL_SET | LOCAL_TEE) {
            self.locals = self.locals << 8 | last_byte;
        }
        match opcode {
            LOCAL_SET | LOCAL_TEE => self.assigned_locals = self.assigned_locals << 8 | last_byte,
            0x28..=0x3E | SIMD_BASE | 0x10B => self.memory_operand = self.operand_hash,
            _ => {}
        }
        self.stack = match opcode {
            LOCAL_GET => stack << 4 | 1,
            // global.get and the constants.
            0x23 | I32_CONST..=0x44 => stack << 4 | (opcode % 8 + 1),
            // if, br_if, drop and global.set.
            LOCAL_SET | 0x04 | 0x0D | 0x1A | 0x24 => stack >> 4,
            // Loads, and then stores.
            0x28..=0x35 | SIMD_BASE => stack & !15 | (opcode % 5 + 6),
            0x36..=0x3E | 0x10B => stack >> 8,
            // Comparisons, integer arithmetic and f64 arithmetic, and then select.
            0x46..=0x66 | 0x6A..=0x8A | 0xA0..=0xA6 => {
                stack >> 8 << 4 | (11 + u32::from(opcode > 0x66) + u32::from(opcode > 0x8A))
            }
            0x1B => stack >> 12 << 4 | 14,
            // end and br.
            CALL | 0x0B | 0x0C => 0,
            _ => stack,
        };
        self.last_operands[opcode as usize % 512] = self.operand_hash;
        self.instructions =
            [combine_hash(opcode, self.operand_hash), self.instructions[0], self.instructions[1]];
        self.opcodes = self.opcodes << 8 | u64::from(opcode as u8);
    }
}

/// The LEB128 numbers, and the plain bytes, that follow an opcode.
fn count_operands(opcode: u32) -> (u32, u32) {
    match opcode {
        0x02..=0x04
        | 0x0C
        | 0x0D
        | CALL
        | LOCAL_GET..=0x26
        | 0x3F..=0x42
        | 0xFC
        | SIMD_PREFIX
        | 0x115..=0x122 => (1, 0),
        0x11 | 0x28..=0x3E | SIMD_BASE..=0x10B | 0x15C | 0x15D => (2, 0),
        0x154..=0x15B => (3, 0),
        0x43 => (0, 4),
        0x44 => (0, 8),
        0x10C | 0x10D => (0, 16),
        _ => (0, 0),
    }
}
