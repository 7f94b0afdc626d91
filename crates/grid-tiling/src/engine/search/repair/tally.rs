//! The copies of each tile in a tiling, and the price of being outside the supplies.

use std::cmp::Reverse;

use itertools::Itertools;

use crate::math::sort;
use crate::puzzle::{Id, Puzzle};

/// Prices begin here, and rise by 1.
const FIRST_PRICE: u64 = 4;

pub(super) struct Tally {
    /// One for each of the puzzle's limits, and a last one that all unlimited tiles share.
    accounts: Vec<Account>,
    /// The account of each tile, up to the last that is limited.
    account_of_tile: Vec<usize>,
    /// What all the spare copies cost.
    spare_cost: u64,
}

struct Account {
    least: u64,
    most: u64,
    used: u64,
    area: u64,
    /// The price of each cell of a copy that is missing, and of one that is spare.
    missing_price: u64,
    spare_price: u64,
}

impl Account {
    fn new(least: u64, most: u64, area: usize) -> Self {
        Self {
            least,
            most,
            used: 0,
            area: area as u64,
            missing_price: FIRST_PRICE,
            spare_price: FIRST_PRICE,
        }
    }

    fn missing_cells(&self) -> u64 {
        self.least.saturating_sub(self.used) * self.area
    }

    fn spare_cells(&self) -> u64 {
        self.used.saturating_sub(self.most) * self.area
    }
}

impl Tally {
    /// No copies of any tile. The puzzle must not be a quotient.
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        let limits = &puzzle.limits;
        let tiles = limits.iter().map(|limit| limit.tile + 1).max().unwrap_or(0);
        let mut account_of_tile = vec![limits.len(); tiles];
        let mut accounts = Vec::new();
        for limit in limits {
            account_of_tile[limit.tile] = accounts.len();
            accounts.push(Account::new(limit.least, limit.most, limit.area));
        }
        accounts.push(Account::new(0, u64::MAX, 0));
        Self { accounts, account_of_tile, spare_cost: 0 }
    }

    /// The account that a placement draws on.
    pub(super) fn account(&self, puzzle: &Puzzle, placement: Id) -> usize {
        let tile = puzzle.tiles(placement)[0];
        self.account_of_tile.get(tile).copied().unwrap_or(self.accounts.len() - 1)
    }

    pub(super) fn spend(&mut self, account: usize) {
        let account = &mut self.accounts[account];
        account.used += 1;
        if account.used > account.most {
            self.spare_cost += account.area * account.spare_price;
        }
    }

    pub(super) fn take_back(&mut self, account: usize) {
        let account = &mut self.accounts[account];
        if account.used > account.most {
            self.spare_cost -= account.area * account.spare_price;
        }
        account.used -= 1;
    }

    pub(super) fn has_spare(&self, account: usize) -> bool {
        self.accounts[account].spare_cells() > 0
    }

    /// The price of all the faults. It is 0 only if every supply is kept.
    pub(super) fn cost(&self) -> u64 {
        let missing = self.accounts.iter().map(|it| it.missing_cells() * it.missing_price);
        self.spare_cost + missing.sum::<u64>()
    }

    /// The cells of the missing copies or of the spare ones, whichever are more.
    pub(super) fn faulty_cells(&self) -> usize {
        let missing: u64 = self.accounts.iter().map(Account::missing_cells).sum();
        let spare: u64 = self.accounts.iter().map(Account::spare_cells).sum();
        missing.max(spare) as usize
    }

    /// The accounts that have copies missing, the dearest first.
    pub(super) fn wanted(&self) -> Vec<usize> {
        let mut wanted = self.accounts.iter().positions(|it| it.missing_cells() > 0).collect_vec();
        sort::by_key(&mut wanted, |&account| Reverse(self.accounts[account].missing_price));
        wanted
    }

    /// A lower bound on the cost once so many more `cells` are covered. At best they all go to the
    /// dearest of the `wanted` tiles. With no cells left, it is the cost.
    pub(super) fn least_cost(&self, wanted: &[usize], mut cells: u64) -> u64 {
        let mut cost = self.spare_cost;
        for &account in wanted {
            let account = &self.accounts[account];
            let mended = account.missing_cells().min(cells);
            cells -= mended;
            cost += (account.missing_cells() - mended) * account.missing_price;
        }
        cost
    }

    /// Makes each present fault dearer.
    pub(super) fn raise_prices(&mut self) {
        for account in &mut self.accounts {
            if account.missing_cells() > 0 {
                account.missing_price += 1;
            }
            if account.spare_cells() > 0 {
                account.spare_price += 1;
                self.spare_cost += account.spare_cells();
            }
        }
    }
}
