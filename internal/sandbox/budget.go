package sandbox

import (
	"fmt"
	"math"
	"runtime"
	"runtime/metrics"
	"time"
)

// A step is one instruction, or about as much other work.
const (
	never        = math.MaxInt64 / 4
	bytesPerStep = 16
	callSteps    = 10 // for each Call, against the overall cap

	// An outermost call and the calls within it may spend this multiple of its budget, and at least leastOverall.
	overallMultiple = 4
	leastOverall    = 20_000_000

	pollSteps     = 1 << 10
	heapPollSteps = 1 << 14
)

// The backstop catches what steps do not measure well. It is not repeatable, so it is set far above real use.
const (
	leastTime     = 1500 * time.Millisecond
	timePerBudget = 200 * time.Nanosecond
	timePerStep   = time.Microsecond
	longestPause  = 500 * time.Millisecond // more than this between polls is the machine's doing
	heapGrowth    = 192 << 20
	heapGarbage   = 64 << 20
	heapCeiling   = 2 << 30
)

// budget counts steps. Every limit is a reading of the one counter, so a step costs an addition and a comparison.
type budget struct {
	steps   int64
	next    int64 // the nearest of the three below
	callEnd int64
	allEnd  int64
	pollAt  int64
	run     run
}

// run is the state of the call at the very bottom of the stack.
type run struct {
	start, allowed int64
	forgiven       int64
	printed        int
	lastPoll       time.Time
	elapsed        time.Duration
	heapPollAt     int64
	heapLimit      uint64
	aborted        error
}

// resumedAt is the budget with as much left as it had, now that the counter has moved on without it.
func (b budget) resumedAt(steps int64) budget {
	gap := steps - b.steps
	for _, reading := range []*int64{&b.steps, &b.next, &b.callEnd, &b.allEnd, &b.pollAt, &b.run.start, &b.run.heapPollAt} {
		*reading += gap
	}
	b.run.lastPoll = time.Time{}
	return b
}

// account is the caller's budget, put aside during a Call.
type account struct{ left, allEnd int64 }

func (vm *VM) openAccount(steps int) account {
	outer := account{left: vm.callEnd - vm.steps, allEnd: vm.allEnd}
	allowed := min(int64(steps), never/(2*overallMultiple))
	vm.steps += callSteps
	vm.callEnd = vm.steps + allowed
	if vm.depth == vm.outermost {
		vm.allEnd = min(vm.allEnd, vm.steps+max(overallMultiple*allowed, leastOverall))
		if vm.depth == 0 {
			vm.run = run{start: vm.steps, allowed: allowed, heapPollAt: vm.steps + heapPollSteps}
		}
	}
	vm.depth++
	vm.next = min(vm.callEnd, vm.allEnd, vm.pollAt)
	return outer
}

func (vm *VM) closeAccount(outer account) {
	vm.depth--
	vm.callEnd, vm.allEnd = vm.steps+outer.left, outer.allEnd
	vm.next = min(vm.callEnd, vm.allEnd, vm.pollAt)
}

// Steps counts all the steps taken so far. It measures work alike on every machine.
func (vm *VM) Steps() int64 { return vm.steps }

// Spare is how much of the outermost call's budget is left, from 1 down to 0. At 0 it still has half its own steps,
// and a quarter of the overall cap, to finish with. Its own steps alone decide, until that cap is near.
func (vm *VM) Spare() float64 {
	r := &vm.run
	overall := 1 - float64(vm.steps-r.start-r.forgiven)/float64(max(overallMultiple*r.allowed, leastOverall)/4*3)
	own := 1.0
	if vm.depth == 1 {
		own = 2*float64(vm.callEnd-vm.steps)/float64(r.allowed) - 1
	}
	const near = 4 // the cap counts in its last quarter
	return max(min(own, near*overall, 1), 0)
}

// Forgive gives the outermost call back some steps of its overall cap, for work that is done once and then remembered.
// It can at most double that cap.
func (vm *VM) Forgive(steps int64) {
	r := &vm.run
	steps = min(steps, max(overallMultiple*r.allowed, leastOverall)-r.forgiven)
	r.forgiven, vm.allEnd = r.forgiven+steps, vm.allEnd+steps
}

// Charge makes the running call pay for a host function's work. It panics with an *Error if the budget is spent.
func (vm *VM) Charge(steps int) {
	if vm.steps += int64(steps); vm.steps > vm.next {
		vm.checkpoint()
	}
}

// ChargeOverall is Charge for work that counts only against the overall cap, as an inner Call's does.
func (vm *VM) ChargeOverall(steps int) {
	if vm.depth > 0 {
		vm.callEnd += int64(steps)
		vm.Charge(steps)
	}
}

func (vm *VM) chargeBytes(n int) { vm.Charge(n / bytesPerStep) }

func (vm *VM) checkpoint() {
	switch {
	case vm.depth == 0:
		vm.callEnd = never
		return
	case vm.steps > vm.callEnd:
		panic(vm.newError("the script ran too long; is this an endless loop?", ErrLimit))
	case vm.steps > vm.allEnd:
		panic(vm.newError("the script and the hooks that it set off ran too long; is this an endless loop?", ErrLimit))
	}
	// An abort holds until the whole run has ended, even if the host recovers from it under Isolate.
	if vm.run.aborted == nil {
		vm.run.aborted = vm.poll()
	}
	if err := vm.run.aborted; err != nil {
		panic(vm.newError(err.Error(), err))
	}
	vm.pollAt = vm.steps + pollSteps
	vm.next = min(vm.callEnd, vm.allEnd, vm.pollAt)
}

func (vm *VM) poll() error {
	if vm.options.Interrupted != nil && vm.options.Interrupted() {
		return ErrInterrupted
	}
	if vm.steps-vm.run.start < pollSteps { // most calls are too short to be worth a look at the clock
		return nil
	}
	r, now := &vm.run, time.Now()
	if !r.lastPoll.IsZero() {
		r.elapsed += min(now.Sub(r.lastPoll), longestPause)
	}
	r.lastPoll = now
	earned := float64(r.allowed)*float64(timePerBudget) + float64(vm.steps-r.start)*float64(timePerStep)
	if float64(r.elapsed-leastTime) > earned {
		return fmt.Errorf("%w: it took too much time; is this an endless loop?", ErrOverload)
	}
	if vm.steps < r.heapPollAt {
		return nil
	}
	r.heapPollAt = vm.steps + heapPollSteps
	size := heapSize()
	if r.heapLimit == 0 {
		r.heapLimit = min(size+heapGrowth, heapCeiling)
	}
	if size > r.heapLimit+heapGarbage {
		if runtime.GC(); heapSize() > r.heapLimit {
			return fmt.Errorf("%w: it took too much memory; does a table grow without end?", ErrOverload)
		}
	}
	return nil
}

func heapSize() uint64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

// checkString refuses a string that would be too long.
func (vm *VM) checkString(length int) {
	if length > vm.maxString {
		panic(vm.newError(fmt.Sprintf("a string would be longer than %d MiB; does it grow without end?", vm.maxString>>20), ErrLimit))
	}
}

// payForString is called before a string is made.
func (vm *VM) payForString(length int) {
	vm.checkString(length)
	vm.chargeBytes(length)
}
