//! A cache with one entry.

pub(crate) struct Cached<K, V>(Option<(K, V)>);

impl<K, V> Default for Cached<K, V> {
    fn default() -> Self {
        Self(None)
    }
}

impl<K: PartialEq, V> Cached<K, V> {
    pub(crate) fn get_or_try_insert_with<E>(
        &mut self,
        cache_key: K,
        create: impl FnOnce() -> Result<V, E>,
    ) -> Result<&mut V, E> {
        // The old value is dropped before the new one is created, so that two large ones never coexist.
        let entry = match self.0.take().filter(|(key, _)| *key == cache_key) {
            Some(entry) => entry,
            None => (cache_key, create()?),
        };
        Ok(&mut self.0.insert(entry).1)
    }

    /// The value for the most recent key.
    pub(crate) fn get_last(&mut self) -> Option<&mut V> {
        self.0.as_mut().map(|(_, value)| value)
    }
}
