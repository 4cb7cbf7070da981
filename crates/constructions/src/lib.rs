//! SHA-2, the AES-based hash constructions and their iteration driver, for hashlanes.
