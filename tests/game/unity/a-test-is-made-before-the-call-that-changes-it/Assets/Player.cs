using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;


public class Player : MonoBehaviour {
    CharacterController cc;
    float vy;
    bool armed; bool Fire() { armed = false; return true; }

    void Start() { cc = GetComponent<CharacterController>(); }

    void Update() {
        if (cc.isGrounded && vy < 0) vy = -1f;
        if (cc.isGrounded && Input.GetButtonDown("Jump")) { vy = 5f; armed = true; }
        if (armed && Fire()) vy += 5f; vy -= 20f * Time.deltaTime;
        cc.Move(Vector3.up * vy * Time.deltaTime);
    }
}
